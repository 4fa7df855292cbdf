package analysis

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// Workspace checks many documents, and reads the files and the history that they share only once.
// It is safe for concurrent use.
type Workspace struct {
	root   string
	engine *engine.Engine
	reads  sync.Map // of each path, the []*cache.View of its latest check
}

// Open returns a workspace that has read nothing yet. root stands for the folder that the command runs in, and
// may be empty: it is the place of a document that has no path, or that has neither git nor a config above it.
func Open(root string) *Workspace {
	if root != "" {
		root, _ = filepath.Abs(root) // without a current folder, a relative root is none
	}
	return &Workspace{root: root, engine: engine.New(kind.Catalog)}
}

// Close stops the workspace's git processes.
func (w *Workspace) Close() { w.engine.Close() }

// Verdict is what `proofmark check` says about a file that it is given by name.
type Verdict struct {
	Kind     string
	Problems []Problem // by position
	Excluded bool      // the config excludes the document, so it was not checked
	Hidden   int       // counts the findings that the baseline records
	Record   string    // why the document is taken to tell how things were, or ""
	Notices  []string  // what could not be checked
	// Incomplete, unless nil, names the broken files that the check did without. The command fails on those.
	Incomplete error
}

// Problem is a finding that can be asked for its fixes.
type Problem struct {
	Finding
	doc   *markdown.Document
	fixes []fix.Fix
}

// Fix is one way to put a problem right.
type Fix struct {
	Title string
	Safe  bool   // it may be applied unasked
	Edits []Edit // sorted, and never overlapping
}

// Edit puts Text in the place of the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Fixes returns the ways to put the problem right by editing the document, the best first.
func (p Problem) Fixes() (fixes []Fix) {
	for _, each := range p.fixes {
		if each.Allow == "" { // which would edit the config
			fixes = append(fixes, Fix{each.Title, each.Safe, editsOf(fix.Edits(p.doc, each))})
		}
	}
	return fixes
}

func editsOf(edits []source.Edit) (converted []Edit) {
	for _, edit := range edits {
		converted = append(converted, Edit{edit.Start, edit.End, edit.Text})
	}
	return converted
}

// Check runs the rules of the document's kind. Its error is for a broken config or a text that cannot be checked.
func (w *Workspace) Check(ctx context.Context, doc Document) (*Verdict, error) {
	forConfig := w.engine.Through(w.engine.Cache.Record(false))
	in, err := forConfig.Input(doc.Path, doc.Text, doc.Kind, w.root)
	w.reads.Store(doc.Path, []*cache.View{forConfig.Files})
	if err != nil {
		return nil, err
	}
	result, err := w.engine.Judge(ctx, in)
	if errors.As(err, new(engine.LeftOut)) {
		return &Verdict{Excluded: true}, nil
	} else if err != nil {
		return nil, err
	}
	w.reads.Store(doc.Path, []*cache.View{forConfig.Files, result.Reads})
	verdict := &Verdict{
		Kind: result.Kind, Hidden: result.Hidden, Record: result.Record, Notices: slices.Concat(result.Notices, result.Skipped),
		Incomplete: errors.Join(slices.Concat(result.Broken, result.Panics)...),
	}
	for _, f := range result.Findings {
		verdict.Problems = append(verdict.Problems, Problem{Finding{f.Rule.Code, f.Severity.String(), f.Message, f.Start, f.End}, result.Doc, f.Fixes})
	}
	return verdict, nil
}

// SafeEdits returns the edits that `proofmark check --fix` would make.
func (w *Workspace) SafeEdits(ctx context.Context, doc Document) ([]Edit, error) {
	in, err := w.engine.Input(doc.Path, doc.Text, doc.Kind, w.root)
	if err != nil {
		return nil, err
	}
	fixed, err := w.engine.JudgeFixed(ctx, in)
	if errors.As(err, new(engine.LeftOut)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return editsOf(fixed.Edits), nil
}

// Refresh looks at the disk again. It returns, sorted, the paths of the documents whose latest check read
// something that has changed since. The caller supplies a document's own text, so that does not count.
func (w *Workspace) Refresh() (affected []string) {
	w.engine.Cache.Apply(cache.Disk{})
	for path, reads := range w.reads.Range {
		if slices.ContainsFunc(reads.([]*cache.View), (*cache.View).IsStale) {
			affected = append(affected, path.(string))
		}
	}
	slices.Sort(affected)
	return affected
}
