package analysis_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/proofmark/proofmark/analysis"
)

func TestTheVerdictIsThatOfTheCommand(t *testing.T) {
	const text = "It sets max_size.[^1]\n"
	const baseline = `{"version": 1, "findings": [{"path": "a.md", "code": "FOOTNOTE_UNDEFINED", "text": "[^1]"}]}`
	for name, c := range map[string]struct {
		file, content, want string
	}{
		"plain":       {"other.txt", "", "2 found, 0 hidden, excluded false, incomplete false, fixed true"},
		"excluded":    {".proofmark.yaml", "exclude: [a.md]", "0 found, 0 hidden, excluded true, incomplete false, fixed false"},
		"record":      {".proofmark.yaml", "records: [a.md]", "2 found, 0 hidden, excluded false, incomplete false, fixed false"},
		"baseline":    {".proofmark-baseline.json", baseline, "1 found, 1 hidden, excluded false, incomplete false, fixed true"},
		"torn":        {".proofmark-baseline.json", "{", "2 found, 0 hidden, excluded false, incomplete true, fixed false"},
		"broken rule": {".proofmark/rules/a.yaml", "code: [", "2 found, 0 hidden, excluded false, incomplete true, fixed false"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			path := filepath.Join(root, c.file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(c.content), 0o600)); err != nil {
				t.Fatal(err)
			}
			workspace := analysis.Open(root)
			defer workspace.Close()
			doc := analysis.Document{Path: filepath.Join(root, "a.md"), Text: text}
			v, checkErr := workspace.Check(t.Context(), doc)
			edits, fixErr := workspace.SafeEdits(t.Context(), doc)
			if err := errors.Join(checkErr, fixErr); err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprintf("%d found, %d hidden, excluded %t, incomplete %t, fixed %t", len(v.Problems), v.Hidden, v.Excluded, v.Incomplete != nil, edits != nil)
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}
