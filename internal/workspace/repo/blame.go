package repo

import (
	"bytes"
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Blame knows the commit that last changed each line of a document's committed version.
// It is asked by a line's text, so it stays good while the document is edited.
type Blame struct {
	commits map[string][]string // by LineKey, for each line with that text
	cutOff  string
}

// LineKey is a line without its white space, which blame ignores.
func LineKey(line string) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(line, "\uFEFF")), "")
}

// Commits returns the commit of each committed line with this key, in order.
func (b *Blame) Commits(key string) []string { return b.commits[key] }

// IsEmpty reports whether the document was never committed.
func (b *Blame) IsEmpty() bool { return len(b.commits) == 0 }

// IsCutOff reports whether a commit only seems to have written a line, because a shallow clone ends there.
func (b *Blame) IsCutOff(commit string) bool { return strings.Contains(b.cutOff, commit) }

// Blame runs git once per document and HEAD. A file that was never committed has no lines in it.
func (w *Workspace) Blame(document string) (*Blame, error) {
	head, err := w.Head()
	if err != nil {
		return nil, err
	}
	name := w.Relative(w.Files.Real(document))
	cutOff := w.cutOff()
	return remember(w, "blame\x00"+name, head+cutOff, func() (*Blame, error) {
		blame := &Blame{commits: map[string][]string{}, cutOff: cutOff}
		blob, err := w.objectsOf(w.Root).read(head + ":" + name)
		if errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(name, "../") {
			return blame, nil
		} else if err != nil {
			return nil, err
		}
		out, err := runGit(w.Root, "blame", "--incremental", "-w", "--no-textconv", "--ignore-revs-file=", head, "--", name)
		if err != nil {
			return nil, err
		}
		return blame, blame.read(blob.data, out)
	})
}

func (b *Blame) read(document []byte, incremental string) error {
	text, encoding, err := textfile.Decode(document)
	if err != nil {
		return err
	}
	commits := make([]string, bytes.Count(document, []byte("\n"))+1)
	for line := range strings.Lines(incremental) {
		if fields := strings.Fields(line); len(fields) == 4 && len(fields[0]) >= 40 {
			first, _ := strconv.Atoi(fields[2])
			count, _ := strconv.Atoi(fields[3])
			for i := max(first-1, 0); i < min(first-1+count, len(commits)); i++ {
				commits[i] = fields[0]
			}
		}
	}
	// git counts LF bytes, which is not the same as lines in a file with lone CRs or in UTF-16.
	for at, gitLine := 0, 0; at < len(text); at = source.NextLine(text, at) {
		line := text[at:source.NextLine(text, at)]
		key := LineKey(line)
		b.commits[key] = append(b.commits[key], commits[gitLine])
		if encoding == textfile.UTF16LE || encoding == textfile.UTF16BE {
			stored, _ := encoding.Encode(line)
			line = string(stored)
		}
		gitLine += strings.Count(line, "\n")
	}
	return nil
}
