version: 1
section:
  headings:
    summary: [Sintesi]
    purpose: [Scopo]
    sources: [Fonti]
    incoming: [Chiamato da, Riferimenti in ingresso]
    inclusion_graph: [Grafo delle inclusioni]
