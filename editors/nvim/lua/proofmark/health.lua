local M = {}

---Runs for :checkhealth proofmark.
function M.check()
  local health = vim.health
  health.start("Proofmark")
  if vim.fn.has("nvim-0.11") == 0 then
    health.error("Neovim is older than 0.11.", "Upgrade Neovim.")
    return
  end

  local binary = require("proofmark.binary")
  local found, problem = binary.find()
  if type(vim.lsp.config.proofmark.cmd) == "table" then
    health.info("Your own `cmd` starts the server, and is not checked.")
  elseif found then
    health.ok(("proofmark %s at %s"):format(found.version, found.path))
  else
    health.error(assert(problem), binary.ADVICE)
  end

  if require("proofmark.server").is_enabled() then
    health.ok("The server is enabled.")
  else
    health.warn("The server is not enabled.", 'Add vim.lsp.enable("proofmark") to init.lua.')
  end

  if vim.fn.executable("git") == 1 then
    health.ok("git is installed.")
  else
    health.warn("git is missing.", "Install it to see drift and to compare a PR body with its diff.")
  end

  for _, client in ipairs(vim.lsp.get_clients({ name = "proofmark" })) do
    health.info("Running in " .. (client.root_dir or "no project"))
  end
  health.info("Log: " .. vim.lsp.log.get_filename())
end

return M
