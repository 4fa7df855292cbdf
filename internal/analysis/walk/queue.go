package walk

import (
	"strings"

	"github.com/proofmark/proofmark/internal/workspace/gitignore"
)

// entry is a file or folder that waits for its turn.
type entry struct {
	File
	isFolder bool
	isLink   bool
	real     string           // its path without the symlinks of the folders above
	order    string           // of a folder: sorts before all that is in it
	ignore   *gitignore.Rules // what a folder inherits
	children chan []*entry    // set when a folder is listed ahead
}

func fileEntry(file File) *entry { return &entry{File: file, order: file.Name} }

func folderEntry(file File, ignore *gitignore.Rules) *entry {
	order := file.Name + "/"
	// Names in and below the current folder have no prefix, so it and its parents go first.
	if file.Name == "." || strings.HasSuffix("/"+file.Name, "/..") {
		order = ""
	}
	return &entry{File: file, isFolder: true, order: order, ignore: ignore}
}

// queue is a heap of entries.
type queue []*entry

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].order < q[j].order }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(e any)        { *q = append(*q, e.(*entry)) }

func (q *queue) Pop() any {
	last := len(*q) - 1
	e := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return e
}
