// Package walk finds the documents that a command's arguments stand for.
package walk

import (
	"iter"
	"path/filepath"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/workspace/tree"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// Walker finds documents.
type Walker struct {
	Dir workdir.Dir
	// Config returns the config of an absolute folder. It is called from several goroutines.
	Config func(folder string) (*config.Config, error)
}

// File is a document, or the reason why a path gave none.
type File struct {
	Path   string // absolute
	Name   string // as output shows it
	Config *config.Config

	// FoundIn is the nearest named folder above it, or "" if it was named itself.
	FoundIn string

	Excluded  bool  // it was named, and Config excludes it
	Err       error // it is missing or unreadable
	ConfigErr error // its config is broken
}

// readAhead is how many folders are listed, in parallel, before their turn.
const readAhead = 32

// Files yields the named files and the Markdown files in the named folders, each once, in the byte
// order of their names. It holds the listings of the folders that it is in, never the whole tree.
func (w Walker) Files(paths []string) iter.Seq[File] {
	return func(yield func(File) bool) {
		named := w.resolve(paths)
		list := func(folder *entry) []*tree.Node[*entry] {
			children := w.list(folder)
			for _, child := range children {
				named.place(child, folder)
			}
			return nodesOf(children)
		}
		for next := range tree.Walk(nodesOf(named.entries), readAhead, list) {
			if (!next.isLink || named.claimLink(next.Path)) && !yield(next.File) {
				return
			}
		}
	}
}

// Named describes a file that the user named, which need not exist.
func (w Walker) Named(path string) File {
	path = w.Dir.Abs(path)
	file := File{Path: path, Name: w.Dir.Show(path)}
	file.Config, file.ConfigErr = w.Config(filepath.Dir(path))
	file.Excluded = file.ConfigErr == nil && file.Config.Excludes(path)
	return file
}

// Input returns what the engine needs to know of a file, but for its text.
func (w Walker) Input(file File) engine.Input {
	return engine.Input{Path: file.Path, Config: file.Config, Root: w.Dir.Path, FoundIn: file.FoundIn}
}
