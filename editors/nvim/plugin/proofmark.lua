if vim.g.loaded_proofmark or vim.fn.has("nvim-0.11") == 0 then
  return
end
vim.g.loaded_proofmark = true

vim.filetype.add({
  filename = { PULLREQ_EDITMSG = "markdown" },
  -- A negative priority yields to the user's own choice for these extensions.
  pattern = {
    [".*%.mdx"] = { "markdown.mdx", { priority = -1 } },
    [".*%.mdc"] = { "markdown", { priority = -1 } },
  },
})

vim.api.nvim_create_user_command("ProofmarkFixAll", function()
  require("proofmark.commands").fix_all()
end, { desc = "Apply Proofmark's safe fixes" })

vim.api.nvim_create_user_command("ProofmarkKind", function(call)
  require("proofmark.commands").set_kind(vim.trim(call.args))
end, {
  desc = "Choose the rules for this buffer",
  nargs = 1,
  complete = function(typed)
    return require("proofmark.commands").complete_kind(typed)
  end,
})

vim.api.nvim_create_user_command("ProofmarkDraftPR", function()
  require("proofmark.commands").draft_pr()
end, { desc = "Draft a PR body from the branch's diff" })

vim.api.nvim_create_user_command("ProofmarkPreview", function(call)
  require("proofmark.commands").preview(call.args)
end, { desc = "Open this write-up's review page in the browser", nargs = "?" })

local group = vim.api.nvim_create_augroup("proofmark", {})

vim.api.nvim_create_autocmd("LspNotify", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "proofmark" and event.data.method == "textDocument/didOpen" then
      require("proofmark.server").forget_failure()
      require("proofmark.commands").restore_kind(client, event.data.params.textDocument.uri)
    end
  end,
})

-- vim.lsp.enable passes over buffers that are not files.
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "octo",
  -- By then octo.nvim has named the buffer.
  callback = vim.schedule_wrap(function(event)
    local server = require("proofmark.server")
    if vim.api.nvim_buf_is_loaded(event.buf) and require("proofmark.buffers").is_pr(event.buf) then
      if server.is_enabled() then
        server.start(event.buf, true)
      end
    end
  end),
})
