package lsp

import (
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/text/textfile"
)

func TestRangeAndFixLandOnTheName(t *testing.T) {
	for _, encoding := range encodings {
		t.Run(encoding, func(t *testing.T) {
			e := launch(t)
			equal(t, "encoding", e.initialize(offering(encoding), nil)["positionEncoding"], any(encoding))
			for _, before := range []string{"漢字😀 ", "⚠\ufe0f ", "⚠\ufe0f", "e\u0301 👩\u200d💻 "} {
				text := "<!-- proofmark: kind=section -->\r\n\r\n" + before + "WS-TOTAL grows.\r\n"
				e.open(untitled, text)
				var found []span
				for _, each := range e.published().Diagnostics {
					if each.Code == identifierCode {
						found = append(found, each.Range)
					}
				}
				name := onLine(2, width(before, encoding), width(before, encoding)+len("WS-TOTAL"))
				equal(t, "ranges after "+before, found, []span{name})
				fix := titled(t, e.actions(untitled, name), "Backtick WS-TOTAL")
				equal(t, "fixed text", edited(text, fix.Edit.Changes[untitled], encoding), strings.Replace(text, "WS-TOTAL", "`WS-TOTAL`", 1))
			}
		})
	}
}

func TestPush(t *testing.T) {
	e := start(t, `{}`, nil)
	e.open(untitled, faulty)
	first := e.published()
	equal(t, "publication", first, publication{untitled, 1, []diagnostic{
		{onLine(0, 4, 15), 3, identifierCode, "proofmark", first.Diagnostics[0].Message},
	}})
	contains(t, first.Diagnostics[0].Message, "new_balance")

	const last = 200
	for version := 2; version <= last; version++ {
		e.change(untitled, version, object{"range": onLine(0, 0, 0), "text": "a"})
	}
	for seen := 1; seen < last; {
		p := e.published()
		if p.Version <= seen {
			t.Fatalf("version %d came after %d", p.Version, seen)
		}
		seen = p.Version
		equal(t, "range", p.Diagnostics[0].Range, onLine(0, seen+3, seen+14))
	}
	e.notify("textDocument/didSave", about(untitled))
	equal(t, "version on save", e.published().Version, last)
	e.notify("textDocument/didClose", about(untitled))
	equal(t, "on close", e.published(), publication{untitled, 0, []diagnostic{}})
	e.never(publishDiagnostics, "proofmark/status")
}

func TestPull(t *testing.T) {
	e := launch(t)
	if e.initialize(pulling, nil)["diagnosticProvider"] == nil {
		t.Fatal("the server does not offer pulls")
	}
	e.open(untitled, faulty)
	first := e.pull(untitled, "")
	equal(t, "findings", codes(first.Items), identifierCode)
	equal(t, "second pull", e.pull(untitled, first.ResultID), report{"unchanged", first.ResultID, nil})
	e.change(untitled, 2, object{"text": mended})
	equal(t, "after the edit", e.pull(untitled, first.ResultID).Items, []diagnostic{})
	e.notify("textDocument/didClose", about(untitled))
	equal(t, "when closed", e.pull(untitled, ""), report{"full", "", []diagnostic{}})
	e.never(publishDiagnostics)
}

func TestOnSave(t *testing.T) {
	options := object{"initializationOptions": object{"run": "onSave"}}
	for name, capabilities := range map[string]string{"push": `{}`, "pull without refresh": `{"textDocument":{"diagnostic":{}}}`} {
		t.Run(name, func(t *testing.T) {
			e := start(t, capabilities, options)
			e.open(untitled, mended)
			equal(t, "on open", codes(e.published().Diagnostics), "")
			e.change(untitled, 2, object{"text": faulty})
			titled(t, e.actions(untitled, onLine(0, 5, 5)), "Backtick new_balance")
			e.change(untitled, 3, object{"text": "\n" + faulty})
			e.notify("textDocument/didSave", about(untitled))
			saved := e.published()
			equal(t, "version", saved.Version, 3)
			equal(t, "on save", codes(saved.Diagnostics), identifierCode)
		})
	}
	t.Run("pull", func(t *testing.T) {
		e := start(t, pulling, options)
		e.open(untitled, mended)
		first := e.pull(untitled, "")
		e.change(untitled, 2, object{"text": faulty})
		equal(t, "before the save", e.pull(untitled, first.ResultID).Kind, "unchanged")
		e.notify("textDocument/didSave", about(untitled))
		e.next("workspace/diagnostic/refresh", nil)
		equal(t, "after the save", codes(e.pull(untitled, first.ResultID).Items), identifierCode)
	})
}

func TestURIsComeBackAsSpelt(t *testing.T) {
	e := start(t, `{"experimental":{"proofmarkStatus":true}}`, nil)
	dir := fileURI(t.TempDir())
	for address, kind := range map[string]string{
		dir + "/caf%c3%a9%20(1)/PR%5FBODY.md": "pr",
		dir + "/a+b@c,d/漢字.md":                "general",
		"file:///C:/Users/Me/PR_BODY.md":      "pr",
		"file:///d%3A/notes.md":               "general",
		"file://":                             "general",
		"vscode-vfs://GitHub/a/b.md?ref=x#y":  "general",
	} {
		e.open(address, faulty)
		p := e.published()
		equal(t, "diagnostics' URI", p.URI, address)
		var status object
		e.next("proofmark/status", &status)
		want := object{"uri": address, "kind": kind, "errors": 0.0, "warnings": 0.0, "infos": 1.0}
		if kind == "pr" {
			want["warnings"], want["infos"] = float64(len(p.Diagnostics)), 0.0
		}
		equal(t, "status", status, want)
		fix := titled(t, e.actions(address, onLine(0, 5, 5)), "Backtick new_balance")
		equal(t, "fixed text", edited(faulty, fix.Edit.Changes[address], "utf-16"), mended)
	}
}

func TestCapKeepsTheMostSevere(t *testing.T) {
	e := start(t, `{}`, nil)
	e.open(untitled, strings.Repeat(faulty+"\n", 1000))
	equal(t, "at the cap", codes(e.published().Diagnostics[999:]), identifierCode)
	e.change(untitled, 2, object{"text": strings.Repeat(faulty+"\n", 1200) + "A claim.[^1]\n"})
	shown := e.published().Diagnostics
	equal(t, "count", len(shown), 1000)
	equal(t, "first", shown[0].Code, "FOOTNOTE_UNDEFINED")
	contains(t, shown[999].Message, "202 more findings")
}

func TestDocumentOverALimit(t *testing.T) {
	e := start(t, `{}`, nil)
	for limit, text := range map[string]string{"16 MiB": strings.Repeat("x", textfile.MaxSize+1), "200": strings.Repeat("> ", 300) + "x"} {
		e.open(untitled, text)
		shown := e.published().Diagnostics
		equal(t, "findings", codes(shown), codeNotChecked)
		contains(t, shown[0].Message, limit)
		e.change(untitled, 2, object{"range": onLine(0, 0, len(text)), "text": faulty})
		equal(t, "once it is under", codes(e.published().Diagnostics), identifierCode)
	}
}

func TestNoticeIsLoggedOnce(t *testing.T) {
	e := start(t, `{}`, nil)
	e.open(untitled, "<!-- proofmark: kind=novel -->\n")
	var logged struct{ Message string }
	e.next("window/logMessage", &logged)
	contains(t, logged.Message, `unknown kind "novel"`)
	e.published()
	e.change(untitled, 2, object{"range": onLine(0, 0, 0), "text": "\n"})
	e.published()
	e.never("window/logMessage")
}

func TestHover(t *testing.T) {
	e := start(t, `{}`, object{"initializationOptions": object{"run": "onSave"}})
	e.open(untitled, mended)
	e.change(untitled, 2, object{"text": faulty})
	var hover *struct {
		Contents struct{ Kind, Value string }
		Range    span
	}
	params := about(untitled)
	params["position"] = position{0, 6}
	e.call("textDocument/hover", params, &hover)
	equal(t, "range", hover.Range, onLine(0, 4, 15))
	equal(t, "format", hover.Contents.Kind, "markdown")
	contains(t, hover.Contents.Value, identifierCode)
	contains(t, hover.Contents.Value, "Good:")
	params["position"] = position{0, 1}
	e.call("textDocument/hover", params, &hover)
	equal(t, "away from a finding", hover, nil)
}
