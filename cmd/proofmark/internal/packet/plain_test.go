package packet

import (
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/markdown"
)

func TestPlainText(t *testing.T) {
	for page, want := range map[string]string{
		"# A\n\n##B\n:param x: a\n":                       "A\n=\n\n##B :param x: a",
		"Call __init__ and `**kw` in [the guide](g.md).":  "Call init and **kw in the guide.",
		"3. a\n   - b\n\n     c\n4. d\n":                  "3. a\n   • b\n     c\n4. d",
		"```go\nif a < b {\n\n\tc()\n}\n```\n":            "    if a < b {\n\n    \tc()\n    }",
		"| a | b |\n|---|---|\n| 1 | x<br>y |\n":          "a │ b\n1 │ x y",
		"> a &amp; b\n\n<!-- c --><script>d()</script>\n": "│ a & b",
		"![a chart](c.png) ~~old~~":                       "[image: a chart] [struck out: old]",
	} {
		for _, text := range []string{page, strings.ReplaceAll(page, "\n", "\r\n")} {
			body, err := render(text, markdown.Common)
			if err != nil {
				t.Fatal(err)
			}
			if got := plainText(body); got != want+"\n" {
				t.Errorf("%q gives %q, want %q", text, got, want)
			}
		}
	}
}

func TestPageNames(t *testing.T) {
	names := namer{}
	for _, each := range [][2]string{
		{"a/b.md", "a__b"}, {"a__b.md", "a__b-2"}, {"A/B.markdown", "A__B-3"}, {"../../up.md", "up"}, {".md", "page"},
		{`c:\x y.md`, "c--x-y"}, {"cafe\u0301.md", "café"}, {"café.md", "café-2"}, {strings.Repeat("文", 100) + ".md", strings.Repeat("文", 53)},
	} {
		if got := names.name(each[0]); got != each[1] {
			t.Errorf("%q is named %q, want %q", each[0], got, each[1])
		}
	}
}

func TestEachKindHasItsOwnDimensions(t *testing.T) {
	for _, each := range kind.Catalog.Names() {
		if _, err := rubrics.ReadFile("rubrics/" + each + ".txt"); err != nil {
			t.Error(err)
		}
	}
}
