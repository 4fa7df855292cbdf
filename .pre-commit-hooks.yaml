- id: proofmark
  name: proofmark
  description: Check Markdown that makes claims about code.
  entry: proofmark check --own-only
  language: golang
  files: '(?i)\.(md|markdown|mdx|mdc)$'
  require_serial: true
- id: proofmark-fix
  name: proofmark --fix
  description: Apply Proofmark's safe fixes, and report what remains.
  entry: proofmark check --own-only --fix
  language: golang
  files: '(?i)\.(md|markdown|mdx|mdc)$'
  require_serial: true
