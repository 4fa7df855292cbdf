-- Usage, from editors/nvim: nvim --clean -l testdata/scenarios.lua SCENARIO DOCUMENT
local scenario, path = arg[1], arg[2]

local NAME, TAG, SOURCES = "IDENTIFIER_NOT_BACKTICKED", "INLINE_FILE_TAG", "MISSING_SOURCES_BLOCK"

---@param condition fun(): boolean
---@param what string
local function await(condition, what)
  assert(vim.wait(30000, condition, 5), ("waited for %s; have %s"):format(what, vim.inspect(vim.diagnostic.get(0))))
end

---Waits until the buffer's diagnostics have exactly these codes, given in alphabetical order.
---@param ... string
local function await_codes(...)
  local wanted = { ... }
  await(function()
    local codes = vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get(0))
    table.sort(codes)
    return vim.deep_equal(codes, wanted)
  end, vim.inspect(wanted))
end

---@param code string
---@return vim.Diagnostic
local function find(code)
  return assert(vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == code
  end))
end

---@param code string
---@param wanted string
local function assert_underlines(code, wanted)
  local at = find(code)
  local text = table.concat(vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {}), "\n")
  assert(text == wanted, ("%s underlines %q, not %q"):format(code, text, wanted))
end

---Puts the cursor on a diagnostic and takes its preferred action.
---@param code string
local function fix(code)
  local at = find(code)
  vim.api.nvim_win_set_cursor(0, { at.lnum + 1, at.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred == true
    end,
  })
end

---@param options? table the server's initializationOptions
local function attach(options)
  vim.opt.runtimepath:prepend(vim.fn.getcwd())
  if options then
    vim.lsp.config("proofmark", { init_options = options })
  end
  vim.lsp.enable("proofmark")
  vim.cmd.edit(vim.fn.fnameescape(path))
end

---Opens the faulty document.
---@param options? table
local function open(options)
  attach(options)
  await_codes(NAME, TAG, SOURCES)
end

local scenarios = {}

function scenarios.quick_fixes()
  open()
  assert_underlines(NAME, "WS-TOTAL")
  assert_underlines(TAG, "[PAY01.cbl:L10-L20]")
  assert_underlines(SOURCES, "[^src-1]")

  local before = find(NAME)
  vim.api.nvim_buf_set_text(0, before.lnum, 0, before.lnum, 0, { "🎉 " })
  await(function()
    return find(NAME).col == before.col + #"🎉 "
  end, "the underline to follow the typing")

  fix(NAME)
  await_codes(TAG, SOURCES)
  fix(SOURCES)
  await_codes(TAG)
  fix(TAG)
  await_codes()
  vim.cmd.write()
end

function scenarios.fix_on_save()
  open({ fixOnSave = true })
  vim.cmd.write()
  await_codes()
end

function scenarios.on_save_and_reload()
  open({ run = "onSave" })
  fix(NAME)
  await(function()
    return vim.fn.search("`WS-TOTAL`", "nw") > 0
  end, "the fix")
  assert(not vim.wait(400, function()
    return #vim.diagnostic.get(0) ~= 3
  end), "the diagnostics changed before the save")
  vim.cmd.write()
  await_codes(TAG, SOURCES)

  vim.fn.writefile({ "rules:", "  " .. TAG .. ": off" }, vim.fs.dirname(path) .. "/.proofmark.yaml", "a")
  await_codes(SOURCES)
end

function scenarios.moved_citation()
  attach()
  await(function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end, "the server")
  local document = vim.api.nvim_get_current_buf()
  vim.fn.search("pay.go")
  vim.lsp.buf.definition()
  await(function()
    return vim.api.nvim_get_current_line() == "func Charge(amount int) int {"
  end, "the jump to the cited lines")
  vim.api.nvim_buf_set_lines(0, 2, 2, true, { "const fee = 1", "" })
  vim.cmd.write()

  vim.api.nvim_set_current_buf(document)
  await_codes("CITATION_MOVED")
  assert_underlines("CITATION_MOVED", "pay.go:3-5")
  fix("CITATION_MOVED")
  await_codes()
  vim.cmd.write()
end

scenarios[scenario]()
