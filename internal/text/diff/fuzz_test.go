package diff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/proofmark/proofmark/internal/text/diff"
)

// FuzzParse reads text as a diff, and then a true diff from text to edited.
func FuzzParse(f *testing.F) {
	f.Add("diff --git \"a/\\303\" b/x y\nrename from a\n--- a/x\n+++ /dev/null\n@@ -1,2 +0,0 @@ f\n-a\n\\ No newline\n", "")
	f.Add("commit "+strings.Repeat("a", 40)+"\n\n- one\ndiff --git a/f b/f\n@@ -1 +1 @@\n-a\n+b\n-- \n2.39.5\n", "-a\n\n+b\n")
	f.Add("x\n-- old\n\n\n\n\ny\r\n", "x\n++ new\n\n\n\n\nz")
	f.Fuzz(func(t *testing.T, text, edited string) {
		checkPlaces(t, strings.Split(text, "\n"))
		for _, context := range []int{1, 3} {
			patch, err := udiff.ToUnified("a/f", "b/f", text, udiff.Lines(text, edited), context)
			if err != nil || patch == "" {
				continue
			}
			lines := strings.Split("diff --git a/f b/f\n"+patch, "\n")
			checkPlaces(t, lines)
			checkChanges(t, lines)
		}
	})
}

// checkPlaces expects each line of each hunk where At says it is, since findings are placed by that.
func checkPlaces(t *testing.T, lines []string) {
	next := 0
	for _, file := range diff.Parse(lines) {
		if file.At < next || file.At >= len(lines) {
			t.Fatalf("%q: a file at %d, after line %d", lines, file.At, next)
		}
		for _, hunk := range file.Hunks {
			if hunk.At < max(next, file.At) {
				t.Fatalf("%q: a hunk at %d, after line %d", lines, hunk.At, next)
			}
			next = hunk.At
			if strings.HasPrefix(lines[next], "@@") {
				next++
			}
			for _, line := range hunk.Lines {
				if typed := lines[next]; typed != string(line.Mark)+line.Text && (line.Mark != diff.Context || typed != line.Text) {
					t.Fatalf("%q: line %d is read as %+v", lines, next, line)
				}
				next++
			}
		}
	}
}

// checkChanges reads a one-file diff by the first character of each line, which is all that a true one needs.
func checkChanges(t *testing.T, lines []string) {
	files := diff.Parse(lines)
	if len(files) != 1 || files[0].OldPath != "f" || files[0].NewPath != "f" {
		t.Fatalf("%q is read as %+v", lines, files)
	}
	var got []string
	for _, hunk := range files[0].Hunks {
		if before, after := hunk.Counts(); !hunk.Numbered || before != hunk.Old.Count || after != hunk.New.Count {
			t.Fatalf("%q: a hunk of %d and %d lines is read as %+v", lines, before, after, hunk)
		}
		for _, line := range hunk.Lines {
			got = append(got, string(line.Mark)+line.Text)
		}
	}
	want := slices.DeleteFunc(slices.Clone(lines[3:]), func(line string) bool { return line == "" || line[0] == '@' })
	if !slices.Equal(got, want) {
		t.Fatalf("got the lines %q, want %q", got, want)
	}
}
