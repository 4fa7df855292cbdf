// Package repo reads the files that documents cite, and their history through the user's own git.
// It reads nothing outside a workspace.
package repo

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/recent"
)

// Store keeps what was learnt about workspaces. It is safe for concurrent use.
type Store struct {
	files *filecache.Cache
	// epoch counts changes on disk. Answers that depend on the disk are versioned by it.
	epoch atomic.Int64

	mu    sync.Mutex
	roots recent.Map[string, *root]
}

// NewStore returns a store that reads and watches files through the cache.
func NewStore(files *filecache.Cache) *Store { return &Store{files: files} }

// Invalidate says that a watched file has changed.
func (s *Store) Invalidate() { s.epoch.Add(1) }

// Close stops git and forgets everything. The store stays usable.
func (s *Store) Close() {
	s.mu.Lock()
	roots := s.roots
	s.roots = recent.Map[string, *root]{}
	s.mu.Unlock()
	for _, each := range roots.All() {
		each.objects.close()
	}
}

// Len counts the workspaces and the answers about them.
func (s *Store) Len() (count int) {
	s.eachRoot(func(r *root) { count += 1 + r.answers.Len() })
	return count
}

// Age makes every workspace and answer count as unused.
func (s *Store) Age() {
	s.mu.Lock()
	s.roots.Age()
	s.mu.Unlock()
	s.eachRoot(func(r *root) { r.answers.Age() })
}

// Sweep forgets what nothing has asked for since Age. The files behind the other answers count as used.
func (s *Store) Sweep() {
	s.mu.Lock()
	unused := s.roots.Sweep()
	s.mu.Unlock()
	for _, each := range unused {
		each.objects.close()
	}
	var watched []string
	s.eachRoot(func(r *root) {
		r.answers.Sweep()
		watched = append(watched, r.gitFiles...)
	})
	for _, path := range watched {
		s.files.Exists(path)
	}
}

// eachRoot calls visit with the root locked.
func (s *Store) eachRoot(visit func(*root)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, each := range s.roots.All() {
		each.mu.Lock()
		visit(each)
		each.mu.Unlock()
	}
}

// root is a git work tree, or a plain folder.
type root struct {
	dir     string
	objects objectReader

	mu      sync.Mutex
	answers recent.Map[string, *answer]
	// gitFiles are watched when an answer is worked out, and must stay so while it is only remembered.
	gitFiles []string
}

func (s *Store) rootAt(dir string) *root {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := s.roots.Get(dir)
	if found == nil {
		found = &root{dir: dir, objects: objectReader{dir: dir}}
		s.roots.Set(dir, found)
	}
	return found
}

// workTreeOf returns the top of the git work tree that holds dir, or "".
func (s *Store) workTreeOf(dir string) string { return s.files.Nearest(dir, ".git") }

// Options describe the workspace of one check.
type Options struct {
	Dir         string   // the document's folder
	Fallback    string   // the root when Dir is in no git work tree
	SourceRoots []string // further folders that may be read
	// Quick forbids running git and walking folders. What is not known yet fails with [ErrPending].
	Quick bool
}

// Workspace is one check's view of the files around a document. It belongs to one goroutine.
// All its paths are absolute and free of symlinks, unless they are said to be relative to the root.
type Workspace struct {
	Root        string
	Dir         string
	SourceRoots []string
	// Pending says that a quick check lacked an answer or used an old one, so a full one should follow.
	Pending bool

	ctx   context.Context
	store *Store
	root  *root
	isGit bool
	quick bool

	watchesFolders bool
}

// Open returns the workspace of a document. It runs nothing yet.
func (s *Store) Open(ctx context.Context, options Options) *Workspace {
	w := &Workspace{ctx: ctx, store: s, quick: options.Quick, Dir: s.Real(options.Dir)}
	w.Root = s.workTreeOf(w.Dir)
	if w.Root != "" {
		w.isGit = true
	} else {
		w.Root = s.Real(options.Fallback)
	}
	if !Within(w.Root, w.Dir) {
		w.Root = w.Dir
	}
	w.root = s.rootAt(w.Root)
	for _, dir := range options.SourceRoots {
		w.SourceRoots = append(w.SourceRoots, s.Real(dir))
	}
	return w
}

// Real resolves the symlinks in a path, as far as it exists.
func (s *Store) Real(path string) string {
	type resolved string
	if path == "" {
		return ""
	}
	found, _ := filecache.LoadPresent(s.files, path, func(path string) (resolved, error) {
		target, err := filepath.EvalSymlinks(path)
		return resolved(target), err
	})
	if found != "" || filepath.Dir(path) == path {
		return string(found)
	}
	return filepath.Join(s.Real(filepath.Dir(path)), filepath.Base(path))
}

// Within reports whether path is dir or lies under it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Relative returns a path from the root, with forward slashes.
func (w *Workspace) Relative(path string) string { return RelativeTo(w.Root, path) }

// RelativeTo returns the way from dir to path, with forward slashes.
func RelativeTo(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Absolute is the inverse of Relative.
func (w *Workspace) Absolute(relative string) string {
	return filepath.Join(w.Root, filepath.FromSlash(relative))
}
