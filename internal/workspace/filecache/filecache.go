// Package filecache keeps what was derived from files until those files change.
package filecache

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/proofmark/proofmark/internal/workspace/recent"
)

// Cache is safe for concurrent use. Its zero value is empty.
type Cache struct {
	mu      sync.Mutex
	entries recent.Map[key, *entry]
	// nearest is made of entries, and is dropped when they change or must be asked for again.
	nearest map[[2]string]string
}

// key has the value's type in it, so one file can be cached in several forms.
type key struct {
	form         any
	path         string
	presenceOnly bool
}

type entry struct {
	once   sync.Once
	loaded bool        // guarded by Cache.mu
	info   fs.FileInfo // nil for an absent file
	value  any
	err    error
}

// Load returns what load makes of the file at path, calling it once until the file changes.
// An absent file gives the zero value and no error, and is watched like any other.
func Load[T any](c *Cache, path string, load func(path string) (T, error)) (T, error) {
	return get(c, key{(*T)(nil), path, false}, load)
}

// LoadPresent is [Load] for a value that lasts until the file comes or goes, whatever is written to it.
func LoadPresent[T any](c *Cache, path string, load func(path string) (T, error)) (T, error) {
	return get(c, key{(*T)(nil), path, true}, load)
}

func get[T any](c *Cache, id key, load func(path string) (T, error)) (T, error) {
	path := id.path
	c.mu.Lock()
	e := c.entries.Get(id)
	if e == nil {
		e = new(entry)
		c.entries.Set(id, e)
	}
	c.mu.Unlock()

	e.once.Do(func() {
		// Stat comes first, so that a write during the load is seen by the next Refresh.
		e.info = stat(path)
		if e.info != nil {
			e.value, e.err = load(path)
		}
		c.mu.Lock()
		e.loaded = true
		c.mu.Unlock()
	})
	value, _ := e.value.(T)
	return value, e.err
}

// Exists reports whether there is a file or folder at path, and watches it.
func (c *Cache) Exists(path string) bool {
	type present bool
	found, _ := Load(c, path, func(string) (present, error) { return true, nil })
	return bool(found)
}

// Present is [Cache.Exists] without watching for writes.
func (c *Cache) Present(path string) bool {
	found, _ := LoadPresent(c, path, func(string) (bool, error) { return true, nil })
	return found
}

// Nearest returns the closest folder, in or above dir, in which name is [Cache.Present], or "".
func (c *Cache) Nearest(dir, name string) string {
	c.mu.Lock()
	if c.nearest == nil {
		c.nearest = map[[2]string]string{}
	}
	answers := c.nearest // should it be dropped meanwhile, this answer goes with it
	found, known := answers[[2]string{dir, name}]
	c.mu.Unlock()
	if known || dir == "" {
		return found
	}
	if parent := filepath.Dir(dir); c.Present(filepath.Join(dir, name)) {
		found = dir
	} else if parent != dir {
		found = c.Nearest(parent, name)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	answers[[2]string{dir, name}] = found
	return found
}

// Refresh forgets the files that changed, came or went, and reports whether there were any.
func (c *Cache) Refresh() bool {
	c.mu.Lock()
	entries := maps.Collect(c.entries.All())
	maps.DeleteFunc(entries, func(_ key, e *entry) bool { return !e.loaded })
	c.mu.Unlock()

	changed := false
	for id, e := range entries {
		if now := stat(id.path); (e.info == nil) != (now == nil) || !id.presenceOnly && !same(e.info, now) {
			changed = true
			c.mu.Lock()
			c.entries.Delete(id)
			c.nearest = nil
			c.mu.Unlock()
		}
	}
	return changed
}

// Clear forgets everything.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries, c.nearest = recent.Map[key, *entry]{}, nil
}

// Len counts the files, in each of their forms.
func (c *Cache) Len() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries.Len()
}

// Age makes every file count as unused.
func (c *Cache) Age() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Age()
	c.nearest = nil
}

// Sweep forgets, and stops watching, the files that nothing has asked for since Age.
func (c *Cache) Sweep() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Sweep()
}

func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}
