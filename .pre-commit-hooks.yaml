- id: proofmark
  name: proofmark
  description: Check Markdown that makes claims about code.
  entry: proofmark check
  language: golang
  types: [markdown]
  require_serial: true
- id: proofmark-fix
  name: proofmark --fix
  description: Apply Proofmark's safe fixes, and report what remains.
  entry: proofmark check --fix
  language: golang
  types: [markdown]
  require_serial: true
