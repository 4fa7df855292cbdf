package analysis_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/proofmark/proofmark/analysis"
	"github.com/proofmark/proofmark/internal/dev/testenv"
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

func TestANewFileCountsOnceAnyFileThatWasReadChanges(t *testing.T) {
	testenv.Need(t, "git")
	project := testenv.NewRepo(t, t.TempDir())
	project.Write("src/one.go", "1\n2\n")
	project.Write("deep/er/keep", "")
	project.Commit("Start")
	workspace := analysis.Open(project.Dir)
	defer workspace.Close()
	problems := func(text string) int {
		verdict, err := workspace.Check(t.Context(), analysis.Document{Path: project.Path("a.md"), Text: text})
		if err != nil {
			t.Fatal(err)
		}
		return len(verdict.Problems)
	}
	before := problems("See `one.go:2`.\n")
	project.Write("deep/er/two.go", "1\n")
	project.Write("src/one.go", "1\n2\n3\n")
	workspace.Refresh()
	if after := problems("See `two.go:9`.\n"); before != 0 || after != 1 {
		t.Errorf("%d problems before, and %d after", before, after)
	}
}
