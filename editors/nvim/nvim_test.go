package nvim_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proofmark/proofmark/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const config = "version: 1\nsection:\n  min_total_words: 10\n  min_purpose_words: 10\n  min_purpose_sentences: 2\n"

const faulty = `# B200-CHECK-LIMIT

## Summary

Rejects a payment that is over the limit.

## Purpose

漢字😀 The new balance in WS-TOTAL is compared with the limit.[^src-1]
⚠️ A payment above it is turned down. [PAY01.cbl:L10-L20]

[^src-1]: ´PAY01.cbl´ L1–L9
`

// The same document with the block added, the tag converted and the name backticked.
var wanted = []string{"`WS-TOTAL` is compared", "turned down. [^src-2]\r\n", "\r\n## Sources\r\n", "[^src-2]: `PAY01.cbl` L10–L20\r\n", "漢字😀", "⚠️"}

func TestQuickFixes(t *testing.T) { checkSaved(t, edit(t, "quick_fixes")) }

func TestFixOnSave(t *testing.T) { checkSaved(t, edit(t, "fix_on_save")) }

func TestOnSaveAndConfigReload(t *testing.T) { edit(t, "on_save_and_reload") }

func TestMovedCitation(t *testing.T) {
	testenv.Need(t, "git")
	project := testenv.NewRepo(t, t.TempDir())
	project.Write("pay.go", "package pay\n\nfunc Charge(amount int) int {\n\treturn amount + fee\n}\n")
	project.Write("notes.md", "# Notes\n\n漢字😀 A fee is added (`pay.go:3-5`).\n")
	project.Commit("Add a fee")
	play(t, "moved_citation", project.Path("notes.md"))
	if got, want := project.Read("notes.md"), "# Notes\n\n漢字😀 A fee is added (`pay.go:5-7`).\n"; got != want {
		t.Errorf("saved %q, want %q", got, want)
	}
}

func checkSaved(t *testing.T, path string) {
	t.Helper()
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := string(saved)
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("the saved document lacks %q:\n%s", part, text)
		}
	}
	if strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\n") {
		t.Errorf("the saved document is not all CRLF: %q", text)
	}
	if output, err := exec.Command(testenv.Binary(t), "check", "--fail-on", "info", path).CombinedOutput(); err != nil {
		t.Errorf("check: %v\n%s", err, output)
	}
}

// edit plays a scenario on the faulty document, and returns its path.
func edit(t *testing.T, scenario string) string {
	t.Helper()
	const name = "limit (café).md"
	project := &testenv.Repo{T: t, Dir: t.TempDir()}
	project.Write(name, strings.NewReplacer("\n", "\r\n", "´", "`").Replace(faulty))
	project.Write(".proofmark.yaml", config)
	project.Write("PAY01.cbl", strings.Repeat("           ADD 1 TO WS-TOTAL.\n", 20))
	play(t, scenario, project.Path(name))
	return project.Path(name)
}

// play runs a scenario of testdata/scenarios.lua on a document.
func play(t *testing.T, scenario, path string) {
	t.Helper()
	nvim := testenv.Need(t, "nvim")
	binary, home := testenv.Binary(t), t.TempDir()
	run := func(args ...string) ([]byte, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		command := exec.CommandContext(ctx, nvim, append([]string{"--clean", "--headless", "-n"}, args...)...)
		command.Env = append(os.Environ(), "PATH="+filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"),
			"XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home)
		return command.CombinedOutput()
	}
	if _, err := run("-c", `if has("nvim-0.11") | quit | else | cquit | endif`); err != nil {
		testenv.Missing(t, "nvim is older than 0.11")
	}

	if output, err := run("-l", "testdata/scenarios.lua", scenario, path); err != nil {
		t.Fatalf("nvim: %v\n%s", err, output)
	}
}
