package mermaid

import (
	"strings"
	"testing"
	"unicode/utf8"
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

// FuzzCheck holds a verdict to its line: layout that Mermaid ignores may move it, and never changes it.
func FuzzCheck(f *testing.F) {
	for _, diagram := range validDiagrams(f) {
		f.Add(diagram)
		f.Add(diagram[:len(diagram)*2/3])
	}
	f.Fuzz(func(t *testing.T, diagram string) {
		lines := strings.Split(diagram, "\n")
		want := Check(lines)
		if want != nil && (want.Line < 0 || want.Line >= len(lines) || want.Message == "" || !utf8.ValidString(want.Message)) {
			t.Fatalf("got %+v for %d lines", want, len(lines))
		}
		if text, _ := prepare(lines); strings.Count(text, "\n") != len(lines) {
			t.Fatalf("%d lines became %q", len(lines), text)
		}
		for _, layout := range []struct {
			diagram string
			shift   int
		}{
			{strings.ReplaceAll(diagram, " ", "\t"), 0},
			{strings.ReplaceAll(diagram, " ", "\u00a0"), 0},
			{"\n%% a comment\n" + diagram, 2},
		} {
			got := Check(strings.Split(layout.diagram, "\n"))
			if (got == nil) != (want == nil) || got != nil && (got.Message != want.Message || got.Line != want.Line+layout.shift && Header(lines) != "") {
				t.Fatalf("%q: got %+v, but %+v for %q", layout.diagram, got, want, diagram)
			}
		}
	})
}
