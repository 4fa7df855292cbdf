package baseline

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/repo"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// Record makes the result's findings the document's entries, once [Set.Write] is called.
func (d *Document) Record(result *engine.Result) {
	entries := entriesOf(d.name, mechanical(result))
	if result.Skipped != nil {
		// Drift that a shallow clone cannot see has not gone away.
		before := d.file.entries[d.name]
		for i, found := range match(before, entries) {
			if !found && slices.Contains(ofHistory, before[i].Code) {
				entries = append(entries, before[i])
			}
		}
	}
	d.set.mu.Lock()
	defer d.set.mu.Unlock()
	d.file.fresh[d.name] = entries
}

// Written is a baseline that was saved.
type Written struct {
	Path     string
	Findings int
}

// Write saves what was recorded, after the last call of Record. An older entry stays unless its
// document lies under a searched path, and under none that went unchecked. All paths are absolute.
func (s *Set) Write(searched, unchecked []string) ([]Written, error) {
	searched, unchecked = resolveAll(searched), resolveAll(unchecked)
	for _, path := range searched {
		s.placeOf(path) // a folder's last document may be gone
	}
	var written []Written
	for _, home := range slices.Sorted(maps.Keys(s.byHome)) {
		f := s.byHome[home]
		if f.err != nil {
			return written, f.err
		}
		if f.content == nil && len(f.fresh) == 0 {
			continue
		}
		entries := slices.Concat(slices.Collect(maps.Values(f.fresh))...)
		for name, before := range f.entries {
			path := filepath.Join(home, filepath.FromSlash(name))
			if _, replaced := f.fresh[name]; !replaced && (!isUnder(searched, path) || isUnder(unchecked, path)) {
				entries = append(entries, before...)
			}
		}
		if err := textfile.Replace(f.path(), f.content, encode(entries)); err != nil {
			return written, err
		}
		written = append(written, Written{f.path(), len(entries)})
	}
	return written, nil
}

func resolveAll(paths []string) []string {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		resolved[i] = workdir.Resolve(path)
	}
	return resolved
}

func isUnder(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return repo.Within(folder, path) })
}
