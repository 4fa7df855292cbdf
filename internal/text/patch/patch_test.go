package patch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

func TestGitAppliesRandomEdits(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	text := func(pieces int) (text string) {
		for range random.IntN(pieces) {
			text += []string{"a", "b", "-- ", "\n", "\n", "\r\n", "\r"}[random.IntN(7)]
		}
		return text
	}
	var patch strings.Builder
	wanted := map[string]string{}
	for i := range 500 {
		file := &textfile.File{Text: text(150), Encoding: textfile.Encoding(i % 5)}
		var edits []source.Edit
		for at := random.IntN(20); at <= len(file.Text); at += random.IntN(40) {
			span := source.Span{Start: at, End: min(at+random.IntN(5), len(file.Text))}
			edits, at = append(edits, source.Edit{Span: span, Text: text(5)}), span.End
		}
		name := fmt.Sprint([]string{"a", "é b", "q\u009b"}[i%3], i)
		diff, err := Exact(name, file, edits)
		if err != nil {
			t.Fatal(err)
		}
		patch.WriteString(diff)
		after, _ := file.Encoding.Encode(source.Apply(file.Text, edits))
		wanted[name] = string(after)
		if err := os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	apply := exec.Command(testenv.Need(t, "git"), "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	apply.Dir, apply.Stdin = dir, strings.NewReader(patch.String())
	if out, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, want := range wanted {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestReadableHasNoControlCharacters(t *testing.T) {
	file := &textfile.File{Text: "\x1b[2J é\r\n", Encoding: textfile.UTF16LE}
	got := Readable("a.md", file, []source.Edit{{Span: source.At(0), Text: "x"}})
	if want := "--- a/a.md\n+++ b/a.md\n@@ -1,1 +1,1 @@\n-␛[2J é\n+x␛[2J é\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
