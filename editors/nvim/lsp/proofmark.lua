-- With this file's folder on 'runtimepath', vim.lsp.enable("proofmark") is the whole set-up.

---@type vim.lsp.Config
return {
  cmd = { "proofmark", "lsp" },
  filetypes = { "markdown" },
  root_markers = { ".proofmark.yaml", ".proofmark.yml", ".git" },

  -- A Neovim that pulls diagnostics but cannot be told to pull again would miss a changed config,
  -- so it asks to have them pushed.
  ---@param params lsp.InitializeParams
  before_init = function(params)
    if not vim.tbl_get(params.capabilities, "workspace", "diagnostics", "refreshSupport") then
      params.capabilities.textDocument.diagnostic = nil
    end
  end,
}
