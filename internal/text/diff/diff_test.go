package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/text/diff"
)

func describe(text string) (out []string) {
	for _, file := range diff.Parse(strings.Split(text, "\n")) {
		line := fmt.Sprintf("%s>%s", file.OldPath, file.NewPath)
		if file.Binary {
			line += " binary"
		}
		for _, hunk := range file.Hunks {
			line += " @"
			for _, each := range hunk.Lines {
				if each.Mark != diff.NoNewline {
					line += fmt.Sprintf("[%d,%d%c%s]", each.Old, each.New, each.Mark, each.Text)
				}
			}
		}
		out = append(out, line)
	}
	return out
}

func TestWhatGitWrites(t *testing.T) {
	repo := testenv.NewRepo(t, t.TempDir())
	for name, text := range map[string]string{"a b/c.sql": "x\n-- old\n", "gone": "bye", "from": "the same text\n"} {
		repo.Write(name, text)
	}
	repo.Commit("Base")
	repo.Git("rm", "--quiet", "gone")
	repo.Git("mv", "from", "to é")
	for name, text := range map[string]string{"a b/c.sql": "x\n++ new\n", "empty": "", "é.bin": "\x00"} {
		repo.Write(name, text)
	}
	repo.Commit("Change")
	want := []string{"a b/c.sql>a b/c.sql @[1,1 x][2,0--- old][0,2+++ new]", ">empty", "gone> @[1,0-bye]", "from>to é", ">é.bin binary"}
	if d := cmp.Diff(want, describe(repo.Git("diff", "HEAD~")+"\n")); d != "" {
		t.Error(d)
	}
}

func TestCommitMessagesAreNoChanges(t *testing.T) {
	repo := testenv.NewRepo(t, t.TempDir())
	for _, text := range []string{"a\n", "b\n", "c\n"} {
		repo.Write("f", text)
		repo.Commit("Change\n\n- one\n+ two")
	}
	for _, command := range [][]string{{"log", "--patch", "--reverse", "-2"}, {"format-patch", "--stdout", "-2"}} {
		var changes []string
		for _, file := range describe(repo.Git(command...)) {
			if !strings.HasPrefix(file, "> @") {
				changes = append(changes, file)
			} else if !strings.Contains(file, "- one]") || strings.Contains(file, "[0,0-") || strings.Contains(file, "[0,0+") {
				t.Errorf("git %s: the message is read as %s", command[0], file)
			}
		}
		if d := cmp.Diff([]string{"f>f @[1,0-a][0,1+b]", "f>f @[1,0-b][0,1+c]"}, changes); d != "" {
			t.Errorf("git %s: %s", command[0], d)
		}
	}
}

func TestWhatPeoplePaste(t *testing.T) {
	for text, want := range map[string][]string{
		"-a\n+b":                  {"> @[0,0-a][0,0+b]"},
		"@@\n-a\n\nc\n\n@@ x\n+b": {"> @[0,0-a][0,0 ][0,0 c] @[0,0+b]"},
		"--- a/x\t2024\n+++ b/x\n@@ -5,9 +5,9 @@\n-a\n--- y\n+++ y\n@@ -1 +1 @@\n+b": {"x>x @[5,0-a]", "y>y @[0,1+b]"},
	} {
		if d := cmp.Diff(want, describe(text)); d != "" {
			t.Errorf("%q: %s", text, d)
		}
	}
}
