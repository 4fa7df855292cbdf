package lsp

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/baseline"
	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/dev/testenv"
)

func TestTheBaselineHidesFindingsAndOnlyItsPagesAreCheckedAgain(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(dir, config.FileName), "version: 1\n")
	e := start(t, `{}`, nil)
	e.open(fileURI(elsewhere, "b.md"), "Text.[^1]\n")
	e.published()
	e.open(fileURI(dir, "a.md"), "Text.[^1]\n")
	equal(t, "findings", len(e.published().Diagnostics), 1)

	writeFile(t, filepath.Join(dir, baseline.FileName), `{"version":1,"findings":[{"path":"a.md","code":"FOOTNOTE_UNDEFINED","text":"[^1]"}]}`)
	e.filesChanged()
	equal(t, "findings under the baseline", len(e.published().Diagnostics), 0)
	e.never("textDocument/publishDiagnostics")
}

func TestFixAllReachesWhatTheBaselineHides(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, baseline.FileName), `{"version":1,"findings":[{"path":"a.md","code":"`+identifierCode+`","text":"new_balance"}]}`)
	e, address := start(t, `{}`, nil), fileURI(dir, "a.md")
	e.open(address, faulty)
	equal(t, "findings", len(e.published().Diagnostics), 0)
	params := about(address)
	params["range"], params["context"] = onLine(0, 0, 0), object{"diagnostics": []any{}, "only": []string{"source.fixAll"}}
	var actions []struct{ Title string }
	e.call("textDocument/codeAction", params, &actions)
	equal(t, "actions", len(actions), 1)
}

func TestUnsavedTextStaysUncheckedWhenAnotherArtifactOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "examples", "requirements"))))
	e, story := start(t, `{}`, object{"initializationOptions": object{"run": "onSave"}}), fileURI(dir, "stories", "US-001.md")
	e.open(story, "# US-001: Pay\n")
	e.published()
	e.change(story, 2, object{"text": "# US-001: Pay\n\nhalf_typed_name\n"})
	e.open(fileURI(dir, "api.md"), "# API\n")
	e.published()
	e.filesChanged()
	e.hover(story, position{0, 0}) // a check that was started by now would be published with it
	e.never("textDocument/publishDiagnostics")
}
