// Package tree is the one walk over folders. Its callers say what it enters, and in which order it goes.
package tree

import (
	"container/heap"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
)

// Node is a file or folder that waits for its turn.
type Node[T any] struct {
	Value    T
	IsFolder bool
	// Order decides the turn, the least first. A folder's must not be greater than that of anything in it.
	Order string

	listed chan []*Node[T] // set when a folder is listed ahead
}

// Walk yields the files in and under roots. It holds the listings of the folders that it is in, never the whole
// tree. Up to ahead folders are listed before their turn, each on a goroutine of its own.
func Walk[T any](roots []*Node[T], ahead int, list func(folder T) []*Node[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		pending, room := queue[T](slices.Clone(roots)), ahead
		heap.Init(&pending)
		for len(pending) > 0 {
			next := heap.Pop(&pending).(*Node[T])
			var children []*Node[T]
			switch {
			case !next.IsFolder:
				if !yield(next.Value) {
					return
				}
			case next.listed != nil:
				children = <-next.listed
				room++
			default:
				children = list(next.Value)
			}
			for _, child := range children {
				if child.IsFolder && room > 0 {
					room--
					child.listed = make(chan []*Node[T], 1)
					go func() { child.listed <- list(child.Value) }()
				}
				heap.Push(&pending, child)
			}
		}
	}
}

// Files yields the paths of all but folders under root, the nearest first, and each folder that read fails on
// with its error. It passes over the entries that skip accepts, and follows no link.
func Files(root string, read func(folder string) ([]fs.DirEntry, error), skip func(fs.DirEntry) bool) iter.Seq2[string, error] {
	type found struct {
		path string
		err  error
	}
	count := 0
	node := func(value found, isFolder bool) *Node[found] {
		count++
		return &Node[found]{Value: value, IsFolder: isFolder, Order: fmt.Sprintf("%012d", count)}
	}
	list := func(folder found) (children []*Node[found]) {
		entries, err := read(folder.path)
		if err != nil {
			children = append(children, node(found{folder.path, err}, false))
		}
		for _, entry := range entries {
			if !skip(entry) {
				children = append(children, node(found{path: filepath.Join(folder.path, entry.Name())}, entry.IsDir()))
			}
		}
		return children
	}
	return func(yield func(string, error) bool) {
		Walk([]*Node[found]{node(found{path: root}, true)}, 0, list)(func(each found) bool { return yield(each.path, each.err) })
	}
}

// queue is a heap of nodes.
type queue[T any] []*Node[T]

func (q queue[T]) Len() int           { return len(q) }
func (q queue[T]) Less(i, j int) bool { return q[i].Order < q[j].Order }
func (q queue[T]) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue[T]) Push(node any)     { *q = append(*q, node.(*Node[T])) }

func (q *queue[T]) Pop() any {
	last := len(*q) - 1
	node := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return node
}
