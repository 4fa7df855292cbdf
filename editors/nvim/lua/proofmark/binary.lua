-- Finds the binary, and makes sure that it is Proofmark.
local M = {}

M.ADVICE = "Put Proofmark's binary on your PATH, or name it in the setting `path`; see :help proofmark-settings."

local TIMEOUT_MS = 5000

---@type table<string, string|false> by path and time of change; false for another program
local versions = {}

---@return string
function M.name()
  return vim.fs.normalize(vim.tbl_get(vim.lsp.config.proofmark, "settings", "proofmark", "path") or "proofmark")
end

---@param path string
---@return string|false
local function ask_version(path)
  local ran, result = pcall(function()
    return vim.system({ path, "--version" }, { text = true }):wait(TIMEOUT_MS)
  end)
  return ran and result and (result.stdout or ""):match("^proofmark (%d%S*)") or false
end

---@return { path: string, version: string }? found
---@return string? problem
function M.find()
  local path = vim.fn.exepath(M.name())
  if path == "" then
    return nil, ("cannot find the program `%s`."):format(M.name())
  end
  local key = path .. ":" .. vim.fn.getftime(path)
  if versions[key] == nil then
    versions[key] = ask_version(path)
  end
  if not versions[key] then
    return nil, ("`%s` is not Proofmark, or does not run on this system."):format(path)
  end
  return { path = path, version = versions[key] }
end

return M
