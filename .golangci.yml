version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - unconvert
    - unparam
  settings:
    depguard: # a top folder imports only those above it here; docs/architecture.md says why
      rules:
        text:
          files: ["**/internal/text/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
          deny:
            - pkg: github.com/proofmark/proofmark
        markdown:
          files: ["**/internal/markdown/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
          deny:
            - pkg: github.com/proofmark/proofmark
        workspace:
          files: ["**/internal/workspace/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
            - github.com/proofmark/proofmark/internal/workspace
          deny:
            - pkg: github.com/proofmark/proofmark
        codeactions:
          files: ["**/internal/codeactions/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
            - github.com/proofmark/proofmark/internal/workspace
            - github.com/proofmark/proofmark/internal/codeactions
          deny:
            - pkg: github.com/proofmark/proofmark
        analysis:
          files: ["**/internal/analysis/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
            - github.com/proofmark/proofmark/internal/workspace
            - github.com/proofmark/proofmark/internal/codeactions
            - github.com/proofmark/proofmark/internal/analysis
          deny:
            - pkg: github.com/proofmark/proofmark
        claim:
          files: ["**/internal/claim/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
            - github.com/proofmark/proofmark/internal/workspace
            - github.com/proofmark/proofmark/internal/codeactions
            - github.com/proofmark/proofmark/internal/analysis
            - github.com/proofmark/proofmark/internal/claim
          deny:
            - pkg: github.com/proofmark/proofmark
        cli:
          files: ["**/internal/cli/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofmark/proofmark/internal/text
            - github.com/proofmark/proofmark/internal/markdown
            - github.com/proofmark/proofmark/internal/workspace
            - github.com/proofmark/proofmark/internal/codeactions
            - github.com/proofmark/proofmark/internal/analysis
            - github.com/proofmark/proofmark/internal/claim
            - github.com/proofmark/proofmark/internal/cli
          deny:
            - pkg: github.com/proofmark/proofmark
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
