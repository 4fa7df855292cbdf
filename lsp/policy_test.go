package lsp

import (
	"path/filepath"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/baseline"
	"github.com/proofmark/proofmark/internal/analysis/config"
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
