// Package patch writes edits as a unified diff.
//
// The edits say which lines change, so the cost is linear. go-udiff is not used because it
// counts lines from the top of the file for every edit.
package patch

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/terminal"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

const contextLines = 3

// Exact returns a diff of the file's stored bytes, which `git apply` accepts. It is empty for no change.
func Exact(name string, file *textfile.File, edits []source.Edit) (string, error) {
	mark, _ := file.Encoding.Encode("")
	stored := make([]source.Edit, len(edits))
	encode := func(text string) (string, error) {
		data, err := file.Encoding.Encode(text)
		if err != nil {
			return "", err
		}
		return string(data[len(mark):]), nil
	}
	at, kept := len(mark), 0
	for i, edit := range edits {
		// What was decoded can be encoded again.
		gap, _ := encode(file.Text[kept:edit.Start])
		old, _ := encode(edit.In(file.Text))
		text, err := encode(edit.Text)
		if err != nil {
			return "", err
		}
		stored[i] = source.Edit{Span: source.Span{Start: at + len(gap), End: at + len(gap) + len(old)}, Text: text}
		at, kept = stored[i].End, edit.End
	}
	return unified(name, string(file.Bytes()), stored), nil
}

// Readable returns the diff for a terminal: decoded, and with symbols for control characters.
func Readable(name string, file *textfile.File, edits []source.Edit) string {
	var out strings.Builder
	for line := range strings.Lines(unified(name, file.Text, edits)) {
		out.WriteString(terminal.Source(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return out.String()
}

// change replaces the lines [from, to). As in git, only LF ends a line.
type change struct {
	from, to int
	lines    []string
}

func unified(name, text string, edits []source.Edit) string {
	lines := slices.Collect(strings.Lines(text))
	changes := changesOf(text, lines, edits)
	if len(changes) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", label("a/"+name), label("b/"+name))
	write := func(sign string, lines []string) {
		for _, line := range lines {
			out.WriteString(sign)
			out.WriteString(line)
			if !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	for shift := 0; len(changes) > 0; {
		count, growth := 0, 0
		for ; count < len(changes) && (count == 0 || changes[count].from-changes[count-1].to <= 2*contextLines); count++ {
			growth += len(changes[count].lines) - (changes[count].to - changes[count].from)
		}
		from, to := max(changes[0].from-contextLines, 0), min(changes[count-1].to+contextLines, len(lines))
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(from, to-from), lineRange(from+shift, to-from+growth))
		for _, c := range changes[:count] {
			write(" ", lines[from:c.from])
			write("-", lines[c.from:c.to])
			write("+", c.lines)
			from = c.to
		}
		write(" ", lines[from:to])
		changes, shift = changes[count:], shift+growth
	}
	return out.String()
}

// changesOf widens edits to whole lines, joining those on the same or neighbouring lines.
func changesOf(text string, lines []string, edits []source.Edit) []change {
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line)
	}
	lineOf := func(offset int) int { return max(sort.SearchInts(starts[:len(lines)], offset+1)-1, 0) }

	var changes []change
	for len(edits) > 0 {
		from := lineOf(edits[0].Start)
		to, kept := from, starts[from]
		var after strings.Builder
		for ; len(edits) > 0 && lineOf(edits[0].Start) <= to; edits = edits[1:] {
			after.WriteString(text[kept:edits[0].Start])
			after.WriteString(edits[0].Text)
			kept, to = edits[0].End, min(lineOf(edits[0].End)+1, len(lines))
		}
		after.WriteString(text[kept:starts[to]])
		added := slices.Collect(strings.Lines(after.String()))
		for from < to && len(added) > 0 && lines[from] == added[0] {
			from, added = from+1, added[1:]
		}
		for from < to && len(added) > 0 && lines[to-1] == added[len(added)-1] {
			to, added = to-1, added[:len(added)-1]
		}
		if from < to || len(added) > 0 {
			changes = append(changes, change{from, to, added})
		}
	}
	return changes
}

func lineRange(from, count int) string {
	if count > 0 {
		from++
	}
	return fmt.Sprintf("%d,%d", from, count)
}

// label writes a name as git does: in C quotes if needed, and followed by a tab if it has a space.
func label(name string) string {
	if terminal.Printable(name) == name && !strings.ContainsAny(name, `"\`) {
		if strings.Contains(name, " ") {
			return name + "\t"
		}
		return name
	}
	quoted := []byte{'"'}
	for _, c := range []byte(name) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}
