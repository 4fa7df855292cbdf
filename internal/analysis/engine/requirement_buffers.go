package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// buffer is a text that is open in an editor. It is parsed only if a requirement set needs it.
type buffer struct {
	text string

	once   sync.Once
	parsed *parsedFile
	err    error
}

// parse takes the tree of a check, if there is one, so that a keystroke costs one parse.
func (b *buffer) parse(path string, known *markdown.Document) (*parsedFile, error) {
	b.once.Do(func() {
		switch {
		case known != nil:
			b.parsed = &parsedFile{doc: known}
		case len(b.text) > textfile.MaxSize:
			b.err = &textfile.Error{Path: path, Err: textfile.ErrTooLarge}
		default:
			b.parsed, b.err = parseText(path, b.text)
		}
	})
	return b.parsed, b.err
}

// SetBuffer makes requirement sets read text in place of the file at path. It returns the roots of the
// sets that this changes, whose artifacts need a new check.
func (e *Engine) SetBuffer(path, text string) (roots []string) {
	return e.requirements.setBuffer(path, &buffer{text: text})
}

// CloseBuffer undoes [Engine.SetBuffer], and has the same result.
func (e *Engine) CloseBuffer(path string) (roots []string) {
	return e.requirements.setBuffer(path, nil)
}

func (r *requirementSets) setBuffer(path string, next *buffer) (roots []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if was := r.buffers[path]; path == "" || was == next || was != nil && next != nil && was.text == next.text {
		return nil
	}
	delete(r.buffers, path)
	if next != nil {
		if r.buffers == nil {
			r.buffers = map[string]*buffer{}
		}
		r.buffers[path] = next
	}
	for root := range r.roots.All() {
		if isListedUnder(root, path) {
			roots = append(roots, root)
		}
	}
	maps.DeleteFunc(r.sets, func(key setSource, _ func() *loadedSet) bool { return slices.Contains(roots, key.root) })
	return roots
}

// offer gives a checked document's tree to the buffer with that text.
func (r *requirementSets) offer(path string, doc *markdown.Document) {
	r.mu.Lock()
	open := r.buffers[path]
	r.mu.Unlock()
	if open != nil && open.text == doc.Text {
		_, _ = open.parse(path, doc) // the set asks for the result
	}
}

// isListedUnder reports whether [Engine.markdownUnder] finds a file, or will once it is saved.
func isListedUnder(root, path string) bool {
	return repo.Within(root, path) && kind.IsMarkdown(path) &&
		!slices.ContainsFunc(strings.Split(repo.RelativeTo(root, path), "/"), isUnlisted)
}
