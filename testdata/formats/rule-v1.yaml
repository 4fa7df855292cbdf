version: 1
code: TEAM_VAGUE_LIMIT
status: active
title: A limit is left vague
namespace: semantics
severity: warn
precision: high
kinds: [general]
where: prose
detector:
  kind: regex
  pattern: \bas needed\b
message: Give the limit.
replacement: up to N times
fix: State the number.
explanation: A reader cannot plan around it.
example_bad: It retries as needed.
example_good: It retries twice.
