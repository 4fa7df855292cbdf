version: 1
kinds:
  writeup: ["notes/review.md"]
exclude:
  - notes/brouillé
rules:
  FOOTNOTE_UNDEFINED: warn
identifiers:
  allow: [prix_détail]
source_roots: [repos/library]
section:
  min_purpose_sentences: 4
  headings:
    summary: ["Sintesi dell'attività"]
    purpose: [Scopo]
    sources: [Fonti]
    incoming: [Chiamato da]
pr:
  style: full
  marketing: [crème de la crème]
writeup:
  severity_convention: [blocker, major, minor, nit]
  theme:
    light: {accent: "#663399"}
requirements:
  roots: [set]
  headings:
    acceptance: [Critères de réception]
  words:
    vague: [de façon adéquate]
