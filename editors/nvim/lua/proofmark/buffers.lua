-- Which buffers are checked, and in which project.
local M = {}

---@param bufnr integer
---@return boolean
function M.is_pr(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  return vim.fs.basename(name) == "PULLREQ_EDITMSG" or name:match("^octo://.+/pull/%d+$") ~= nil
end

---@param bufnr integer
---@return boolean
function M.is_checked(bufnr)
  return M.is_pr(bufnr) or not vim.list_contains({ "gitcommit", "pullrequest", "octo" }, vim.bo[bufnr].filetype)
end

---A buffer with no file belongs to the project of the current folder.
---@param bufnr integer
---@return string?
function M.root(bufnr)
  local is_file = vim.bo[bufnr].buftype == "" and vim.api.nvim_buf_get_name(bufnr) ~= ""
  return vim.fs.root(is_file and bufnr or vim.fn.getcwd(), vim.lsp.config.proofmark.root_markers)
end

return M
