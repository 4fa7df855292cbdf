package lsp

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const (
	brdText   = "# Business requirements\r\n\r\n## 😀 BR-001: Pay a supplier\r\n\r\nWithin a day.\r\n"
	storyText = "# US-001: Pay\n\nImplements BR-001 and BR-002.\n"
)

func openRequirementSet(t *testing.T) (e *editor, brd, story string) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "brd.md"), brdText)
	writeFile(t, filepath.Join(dir, "us-001.md"), storyText)
	e, brd, story = start(t, `{}`, nil), fileURI(dir, "brd.md"), fileURI(dir, "us-001.md")
	e.open(story, storyText)
	return e, brd, story
}

func TestAnIDLeadsAcrossItsSet(t *testing.T) {
	e, brd, story := openRequirementSet(t)
	definition := location{brd, span{position{2, 6}, position{2, 12}}}
	equal(t, "hover", e.hover(story, position{2, 13}), "`BR-001`, `brd.md:3`\n\n```markdown\n## 😀 BR-001: Pay a supplier\nWithin a day.\n```\n")
	equal(t, "definition", e.definition(story, position{2, 13}), []location{definition})

	items := e.complete(story, position{2, 25}).Items
	equal(t, "completions", len(items), 1)
	equal(t, "detail", items[0].Detail, "Pay a supplier")
	equal(t, "edit", items[0].TextEdit, textEdit{span{position{2, 22}, position{2, 28}}, "BR-001"})

	e.open(brd, brdText)
	params := pointingAt(brd, position{2, 8})
	params["context"] = object{"includeDeclaration": true}
	var uses []location
	e.call("textDocument/references", params, &uses)
	equal(t, "references", uses, []location{{story, span{position{2, 11}, position{2, 17}}}, definition})
}

func TestAnUnsavedArtifactUpdatesTheOthers(t *testing.T) {
	e, brd, story := openRequirementSet(t)
	awaitUndefined := func(want bool) {
		for {
			if p := e.published(); p.URI == story && strings.Contains(codes(p.Diagnostics), "REQ_UNDEFINED_ID") == want {
				return
			}
		}
	}
	awaitUndefined(true)
	e.open(brd, brdText)
	e.change(brd, 2, object{"text": brdText + "\r\n## BR-002: Refund\r\n"})
	awaitUndefined(false)
	e.notify("textDocument/didClose", about(brd))
	awaitUndefined(true)
}

func TestAnArtifactMayBeOpenUnderTwoURIs(t *testing.T) {
	e, brd, story := openRequirementSet(t)
	e.open(brd, brdText)
	e.open(strings.Replace(brd, "file://", "file://localhost", 1), brdText+"\r\n## BR-002: Refund\r\n")
	contains(t, e.hover(story, position{2, 24}), "Refund")
}

func TestDriftEndsWhenAGoneSourceComesBack(t *testing.T) {
	t.Parallel() // it waits for polling
	dir, text := t.TempDir(), storyText+"\nSource: `tax.go:1`\n"
	for name, content := range map[string]string{
		".proofmark.yaml": "version: 1\n", "spec/brd.md": brdText, "spec/us-001.md": text, "lib/deep/other.go": "",
		"spec/reports/autoreview-sources.json": `{"version": 1, "sources": {"us-001.md cites lib/deep/tax.go line 1": "0"}}`,
	} {
		writeFile(t, filepath.Join(dir, name), content)
	}
	e := start(t, `{}`, nil)
	await := func(message string) {
		for found := ""; !strings.Contains(found, message); {
			found = fmt.Sprint(e.published().Diagnostics)
		}
	}
	e.open(fileURI(dir, "spec", "us-001.md"), text)
	await("no longer has")
	writeFile(t, filepath.Join(dir, "lib/deep/tax.go"), "package tax\n")
	await("has changed")
}
