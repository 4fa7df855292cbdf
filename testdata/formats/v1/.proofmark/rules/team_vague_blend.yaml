version: 1
code: TEAM_VAGUE_BLEND
status: active
title: A blend is left vague
namespace: semantics
severity: warn
precision: high
kinds: [general]
where: prose
section: Café menu
detector:
  kind: regex
  pattern: naïve (blend|roast)
message: Name the beans.
replacement: arabica $1
fix: Say what it is made of.
explanation: A reader cannot order it.
example_bad: |
  # Café menu

  A naïve blend.
example_good: |
  # Café menu

  An arabica blend.
