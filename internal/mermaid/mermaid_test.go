package mermaid

import (
	"strings"
	"testing"
)

func TestCheckNamesLineAndCause(t *testing.T) {
	for _, c := range []struct {
		diagram string
		line    int
		cause   string
	}{
		{"---\ntitle: x\n---\n%% note\ngraph TD\nA[f(x)]", 5, "`(` needs double quotes"},
		{"graph TD\nA[open --> B\nB --> C[x]", 1, "never closed"},
		{"graph TD\nA\nA -> B", 2, "no flowchart link"},
		{"graph TD\nA --> end", 1, "keyword"},
		{"graph TD\nsubgraph a\nA", 1, "subgraph is never closed"},
		{"graph td", 0, "no direction"},
		{"sequenceDiagram\nA->>B: a; b", 1, "#59;"},
		{"sequenceDiagram\nA->>+B: a\nA->>-B: b", 2, "not active"},
		{"stateDiagram-v2\nA --> B\nB --> a-b", 2, "cannot hold `-`"},
		{"\nsequencediagram", 1, "`sequenceDiagram`"},
	} {
		if got := Check(strings.Split(c.diagram, "\n")); got == nil || got.Line != c.line || !strings.Contains(got.Message, c.cause) {
			t.Errorf("%q: got %+v, want line %d with %q", c.diagram, got, c.line, c.cause)
		}
	}
}

func TestHeader(t *testing.T) {
	for diagram, want := range map[string]string{
		"":                 "",
		"graph  TD; A-->B": "graph TD",
		"---\ntitle: x\n---\n%%{init: {\n}}%%\n%% note\n  flowchart LR\nA": "flowchart LR",
	} {
		if got := Header(strings.Split(diagram, "\n")); got != want {
			t.Errorf("%q: got %q, want %q", diagram, got, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, diagram := range validDiagrams(f) {
		f.Add(diagram)
	}
	f.Fuzz(func(t *testing.T, diagram string) {
		lines := strings.Split(diagram, "\n")
		if problem := Check(lines); problem != nil && problem.Line >= len(lines) {
			t.Errorf("line %d of %d", problem.Line, len(lines))
		}
	})
}
