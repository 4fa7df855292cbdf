-- With this plugin on 'runtimepath', vim.lsp.enable("proofmark") is the whole set-up.

local buffers = require("proofmark.buffers")
local server = require("proofmark.server")

---@type vim.lsp.Config
return {
  cmd = server.spawn,
  -- Git tools give PULLREQ_EDITMSG one of the last two.
  filetypes = { "markdown", "markdown.mdx", "mdx", "mdc", "gitcommit", "pullrequest" },
  root_markers = { ".proofmark.yaml", ".proofmark.yml", ".git" },

  capabilities = { experimental = { proofmarkStatus = true } },
  handlers = {
    ---@param status proofmark.Status
    ["proofmark/status"] = function(_, status, context)
      buffers.show_status(context.client_id, status)
    end,
  },

  ---@param bufnr integer
  ---@param attach fun(root: string?)
  root_dir = function(bufnr, attach)
    if buffers.is_checked(bufnr) and server.can_start() then
      attach(buffers.root(bufnr))
    end
  end,

  -- A Neovim that pulls diagnostics but cannot be told to pull again would miss a changed config,
  -- so it asks to have them pushed.
  ---@param params lsp.InitializeParams
  before_init = function(params)
    if not vim.tbl_get(params.capabilities, "workspace", "diagnostics", "refreshSupport") then
      params.capabilities.textDocument.diagnostic = nil
    end
  end,
}
