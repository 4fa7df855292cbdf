package lsp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/proofmark/proofmark/internal/workspace/listing"
)

func pointingAt(address string, at position) object {
	params := about(address)
	params["position"] = at
	return params
}

func (e *editor) hover(address string, at position) string {
	e.tb.Helper()
	var hover struct{ Contents struct{ Value string } }
	e.call("textDocument/hover", pointingAt(address, at), &hover)
	return hover.Contents.Value
}

type location struct {
	URI   string
	Range span
}

func (e *editor) definition(address string, at position) (found []location) {
	e.tb.Helper()
	e.call("textDocument/definition", pointingAt(address, at), &found)
	return found
}

type completions struct {
	IsIncomplete bool
	Items        []struct {
		Label, Detail string
		TextEdit      textEdit
	}
}

func (e *editor) complete(address string, at position) (list completions) {
	e.tb.Helper()
	e.call("textDocument/completion", pointingAt(address, at), &list)
	return list
}

const footnoted = "漢😀 Fee.[^src-1][^why] Again.[^SRC-1]\n\nSee `src/pay.go::Charge`.\n\n[^src-1]: `src/pay.go` L4–L5\n[^why]: It pays\n    the rent.\n"

func TestFootnotesLeadToTheSource(t *testing.T) {
	project, address := citingRepo(t)
	pay := fileURI(project.Path("src/pay.go"))
	e := start(t, `{}`, nil)
	e.open(address, footnoted)
	for _, at := range []position{{0, 8}, {0, 32}, {4, 2}, {4, 14}} {
		excerpt, _, _ := strings.Cut(e.hover(address, at), "\n---\n")
		equal(t, "hover", excerpt, "`src/pay.go`, lines 4–5\n\n```go\n4  func Charge(amount int) int {\n5  \treturn amount + fee\n```\n")
		equal(t, "definition", e.definition(address, at), []location{{pay, span{position{3, 0}, position{4, 20}}}})
	}
	equal(t, "a symbol", e.definition(address, position{2, 18}), []location{{pay, onLine(3, 0, 29)}})
	equal(t, "a footnote that cites nothing", e.definition(address, position{0, 16}), []location{{address, onLine(5, 0, 6)}})
	equal(t, "prose", e.definition(address, position{0, 4}), nil)

	uses := []location{{address, onLine(0, 8, 16)}, {address, onLine(0, 29, 37)}, {address, onLine(4, 0, 8)}}
	for at, want := range map[position][]location{{0, 10}: uses, {4, 14}: uses[:2], {2, 1}: {}} {
		params := pointingAt(address, at)
		params["context"] = object{"includeDeclaration": len(want) == 3}
		var found []location
		e.call("textDocument/references", params, &found)
		equal(t, "references", found, want)
	}
}

func TestHoverOnDrift(t *testing.T) {
	project, address := citingRepo(t)
	project.Write("src/pay.go", payShifted)
	e := start(t, `{}`, nil)
	e.open(address, payNotes)
	e.awaitCodes(movedCode)
	contains(t, e.hover(address, position{0, 8}), "lines 6–8, moved from lines 4–6\n\n```go\n6  func Charge")
	equal(t, "definition", e.definition(address, position{0, 8})[0].Range.Start, position{5, 0})

	writeFile(t, project.Path("src/pay.go"), strings.Replace(paySource, "+ fee", "- fee", 1))
	e.filesChanged()
	e.awaitCodes(changedCode)
	diff, explanation, _ := strings.Cut(e.hover(address, position{0, 8}), "\n---\n")
	contains(t, diff, "```diff\n")
	contains(t, diff, "-\treturn amount + fee\n+\treturn amount - fee\n")
	contains(t, explanation, changedCode)
}

func TestHoverKeepsSourceAsText(t *testing.T) {
	project, address := citingRepo(t)
	project.Write("src/odd.txt", "````\n<b>\x1b</b>\n"+strings.Repeat("é", 300)+strings.Repeat("\nx", 47))
	e := start(t, `{}`, nil)
	e.open(address, "See `src/odd.txt:1-50`.\n")
	hover := e.hover(address, position{0, 8})
	contains(t, hover, "`````txt\n 1  ````\n 2  <b>\uFFFD</b>\n 3  "+strings.Repeat("é", 196)+"…\n")
	contains(t, hover, "40  x\n`````\n\n… and 10 more\n")
}

func TestPermalinkOpensTheWorkTree(t *testing.T) {
	project, address := citingRepo(t)
	project.Git("remote", "add", "origin", "https://git.example/acme/pay.git")
	project.Write("src/pay.go", payShifted)
	e := start(t, `{}`, nil)
	e.open(address, "https://git.example/acme/pay/blob/main/src/pay.go#L4-L6\n\nhttps://git.example/other/pay/blob/main/src/pay.go#L4\n")
	e.awaitCodes("CITATION_UNPINNED")
	contains(t, e.hover(address, position{0, 9}), "4  func Charge")
	equal(t, "ours", e.definition(address, position{0, 9}), []location{{fileURI(project.Path("src/pay.go")), span{position{5, 0}, position{7, 1}}}})
	equal(t, "another repository's", e.definition(address, position{2, 9}), nil)
}

func TestSymbolLine(t *testing.T) {
	for _, test := range []struct {
		file, symbol, text string
		want               int
	}{
		{"a.go", "Run", "// func Run is fine\nvar _ = Run\nfunc (s *S) Run() {}", 3},
		{"a.py", "B.run", "class A:\n  def run(): pass\nclass B:\n  def run(): pass", 4},
		{"a.java", "load", "int x = load();\nif (load()) {\nstatic int load() {", 3},
		{"a.cbl", "B200-PAY", "           PERFORM B200-PAY.\n       B200-PAY.", 2},
		{"a.go", "Gone", "package a", 0},
	} {
		equal(t, test.text, symbolLine(listing.New(test.file, test.text), test.symbol), test.want)
	}
}

func TestCompletion(t *testing.T) {
	project, address := citingRepo(t)
	for i := range 201 {
		project.Write(fmt.Sprintf("many/%d.txt", i), "")
	}
	e := start(t, `{}`, nil)
	const rest = "\n\n[^why]: It pays\n    the rent.\n"
	// | is the cursor.
	complete := func(typed string) (list completions, text string) {
		before, after, _ := strings.Cut(typed, "|")
		text = before + after + rest
		e.open(address, text)
		at := position{strings.Count(before, "\n"), width(before[strings.LastIndex(before, "\n")+1:], "utf-16")}
		for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
			list = e.complete(address, at)
			if len(list.Items) > 0 || !list.IsIncomplete || time.Now().After(deadline) {
				return list, text
			}
		}
	}
	for typed, want := range map[string]string{
		"😀 Fee.[^|":                "😀 Fee.[^why]",
		"Fee.[^w|x] More.":         "Fee.[^why] More.",
		"[^src-1]: PAY|":           "[^src-1]: `src/pay.go`",
		"[^src-1]: `src/|` L1":     "[^src-1]: `src/pay.go` L1",
		"[^src-1]: `pa|id.go` L1":  "[^src-1]: `src/pay.go` L1",
		"[^src-1]: `src/pay.go` |": "",
		"[^note]: pay|":            "",
		"Match `[^|a]`.":           "",
		"```\n[^|\n```":            "",
	} {
		list, text := complete(typed)
		got := ""
		for _, item := range list.Items {
			got += strings.TrimSuffix(edited(text, []textEdit{item.TextEdit}, "utf-16"), rest)
		}
		equal(t, typed, got, want)
	}
	labels, _ := complete("Fee.[^|")
	equal(t, "detail", labels.Items[0].Detail, "It pays the rent.")
	capped, _ := complete("[^src-1]: `many|")
	equal(t, "count", len(capped.Items), 200)
	equal(t, "isIncomplete", capped.IsIncomplete, true)
}
