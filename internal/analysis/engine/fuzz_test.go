package engine_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/kind/general"
	"github.com/proofmark/proofmark/internal/kind/section"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// assertSound checks and fixes text as every kind, and holds every span to the text's bounds.
func assertSound(t *testing.T, text string) {
	doc, err := markdown.Parse(text)
	if _, refused := errors.AsType[*markdown.LimitError](err); refused {
		return
	} else if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	inBounds := func(what string, spans ...source.Span) {
		for _, span := range spans {
			if span.Start < 0 || span.Len() < 0 || span.End > len(text) || !utf8.ValidString(span.In(text)) {
				t.Fatalf("%q: %s has the span %v", text, what, span)
			}
		}
	}
	for _, block := range doc.Blocks {
		inBounds("a block", append(block.Lines, block.Span)...)
	}
	for i, run := range doc.Runs {
		inBounds("a run", run.Span, doc.Outer(run))
		if i > 0 && run.Start < doc.Runs[i-1].End || !doc.Blocks[run.Block].Covers(run.Span) {
			t.Fatalf("%q: run %v is out of order, or outside its block", text, run)
		}
	}
	for _, link := range doc.Links {
		inBounds("a link", link.Span, link.Label, link.Destination)
	}
	for _, cited := range citation.Read(doc) {
		inBounds("a citation", cited.Span, cited.Outer, cited.PathAt, cited.SymbolAt, cited.LabelPathAt)
		for _, lines := range append(cited.Ranges, cited.LabelRanges...) {
			inBounds("cited lines", lines.FirstAt, lines.LastAt)
		}
	}
	for _, heading := range doc.Headings {
		inBounds("a heading", heading.Span, heading.Content, heading.Body)
	}
	for _, k := range kind.Catalog.Names() {
		in := engine.Input{Text: text, Kind: k}
		result := check(t, in)
		for _, finding := range result.Findings {
			inBounds(finding.Rule.Code, finding.Span)
		}
		for _, action := range result.Actions(source.Span{End: len(text)}) {
			apply(t, in, action.Edits())
		}
		if fixed := fixAll(t, in); fixAll(t, apply(t, in, fixed.Edits)).Count > 0 {
			t.Fatalf("%q: fixing twice differs from once", text)
		}
	}
}

// commonMarkExamples reads the specification's examples from goldmark's module, which ships them.
func commonMarkExamples(t *testing.T) []string {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark/v2").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "testdata", "spec.json"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []struct{ Markdown string }
	if err := json.Unmarshal(data, &examples); err != nil || len(examples) < 650 {
		t.Fatalf("%d examples: %v", len(examples), err)
	}
	texts := make([]string, len(examples))
	for i, example := range examples {
		texts[i] = example.Markdown
	}
	return texts
}

func TestCommonMarkExamples(t *testing.T) {
	names := strings.NewReplacer("foo", "WS-FOO", "bar", "b_ar")
	for _, example := range commonMarkExamples(t) {
		for _, save := range savedAs {
			assertSound(t, save(example))
		}
		// With names in them the examples give the backtick fix something to break.
		for _, k := range []string{section.Name, general.Name} {
			assertFixAllIsSafe(t, engine.Input{Text: example, Kind: k})
			assertFixAllIsSafe(t, engine.Input{Text: names.Replace(example), Kind: k})
		}
	}
}

func FuzzCheckAndFix(f *testing.F) {
	for _, shape := range blockShapes {
		f.Add(strings.ReplaceAll(shape, "§", "a **WS-X** b_c [a.go:L1][^src-1]"))
	}
	f.Add(strings.Join(inlinePieces, " "))
	f.Add("`a/b.go:1-2,4` `:5` PAY01 (x, lines 1 to 2) a.ts::f [L1](a.go#L1) <a href=https://h/o/r/blob/m/a#L1>line 1 of a.go")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			assertSound(t, text)
		}
	})
}

// beyondTheJudge matches what the judge of rendering would read otherwise than GitHub does, and the
// file tags, banners and headings whose intended change it does not know.
var beyondTheJudge = regexp.MustCompile(`(?i)[$\r\x{a0}\x{feff}]|!!!|\?\?\?|===|\[!|\A(?:---|\+\+\+)|:\s?L\d|self-contained|sources|citations|references|footnotes`)

func FuzzFixesKeepThePage(f *testing.F) {
	for _, shape := range blockShapes {
		f.Add(strings.ReplaceAll(shape, "§", "a *WS-X* b_c, `d` PAY01's[^src-1] [a.go:L7]"), true)
	}
	f.Add(strings.Join(inlinePieces[:36], " "), false)
	f.Add("a *PAY01*\a b\b**PAY02**", true)
	f.Add("\t", true)
	known := strings.NewReplacer("[a.go:L7]", "", banner, "")
	f.Fuzz(func(t *testing.T, text string, isSection bool) {
		in := engine.Input{Text: text, Kind: general.Name}
		if isSection {
			in.Kind = section.Name
		}
		if _, err := markdown.Parse(text); err == nil && utf8.ValidString(text) && !beyondTheJudge.MatchString(known.Replace(text)) {
			assertFixAllIsSafe(t, in)
		}
	})
}
