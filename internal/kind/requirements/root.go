package requirements

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/cache"
	"github.com/proofmark/proofmark/internal/workspace/repo"
	"github.com/proofmark/proofmark/internal/workspace/tree"
)

func isUnlisted(name string) bool {
	return name[0] == '.' || name == "node_modules" || name == "vendor"
}

// mostSearchedFolders bounds the search for a root, which may start in a home folder.
const mostSearchedFolders = 500

// markdownUnder lists the Markdown files in up to limit folders, the nearest first.
func markdownUnder(files *cache.View, root string, limit int) (paths []string, problems []error) {
	list := func(folder string) ([]fs.DirEntry, error) {
		limit--
		if limit < 0 {
			return nil, nil
		}
		return files.List(folder)
	}
	for path, err := range tree.Files(root, list, func(entry fs.DirEntry) bool { return isUnlisted(entry.Name()) }) {
		if err != nil {
			problems = append(problems, textfile.Failure(path, err))
		} else if markdown.IsDocument(path) {
			paths = append(paths, path)
		}
	}
	return paths, problems
}

// IsRoot reports whether a folder has, by their names, both stories and a BRD or matrix beneath it.
func IsRoot(files *cache.View, dir string, settings *config.Config) bool {
	type key setKey
	conventions := conventionsOf(files, settings)
	isRoot, _ := cache.Derive(files, key{dir, conventions}, func(files *cache.View) (bool, error) {
		paths, _ := markdownUnder(files, dir, mostSearchedFolders)
		found := map[reqset.Type]bool{}
		return slices.ContainsFunc(paths, func(path string) bool {
			found[conventions.TypeOf(repo.RelativeTo(dir, path), "")] = true
			return found[reqset.Story] && (found[reqset.BRD] || found[reqset.Matrix])
		}), nil
	})
	return isRoot
}

// RootsIn returns the folders directly in dir that pass [IsRoot].
func RootsIn(files *cache.View, dir string, settings *config.Config) (roots []string) {
	entries, _ := files.List(dir) // reading the set reports the failure
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if entry.IsDir() && !isUnlisted(entry.Name()) && IsRoot(files, folder, settings) {
			roots = append(roots, folder)
		}
	}
	return roots
}

// ownRoot is the root of the set that the document is an artifact of, or "".
var ownRoot = rule.NewFact(func(q *rule.Inquiry) (string, error) {
	if q.Path == "" || GivenSet.Of(q) != nil {
		return "", nil
	}
	own := Settings.Of(q.Config)
	isArtifactOf := func(root string) bool {
		return conventionsOf(q.Files, q.Config).TypeOf(repo.RelativeTo(root, q.Path), reqset.TitleOf(q.Doc)) != ""
	}
	for _, stored := range own.Roots {
		if root := q.Config.Resolve(stored); repo.Within(root, q.Path) && isArtifactOf(root) {
			return root, nil
		}
	}
	if own.Roots != nil {
		return "", nil
	}
	// Most pages are ruled out here, before any folder is read.
	if own.Globs == nil && (!reqset.MayBeArtifact(q.Doc, q.Path) || !isArtifactOf(filepath.Dir(q.Dir()))) {
		return "", nil
	}
	const mostLevels = 4
	dir := q.Dir()
	for range mostLevels {
		if IsRoot(q.Files, dir, q.Config) && isArtifactOf(dir) {
			if dir != q.Dir() && onlyHoldsSets(q.Files, dir, q.Config) {
				break
			}
			return dir, nil
		}
		// Beyond a project's top lie other projects.
		isNearDiskRoot := filepath.Dir(dir) == filepath.Dir(filepath.Dir(filepath.Dir(dir)))
		if q.Files.Exists(filepath.Join(dir, ".git")) || dir == q.Config.Dir || isNearDiskRoot {
			break
		}
		dir = filepath.Dir(dir)
	}
	return "", nil
})

// onlyHoldsSets reports whether all of a folder's stories are in smaller sets. A page beside those,
// such as a manual's "api.md", is then no part of them.
func onlyHoldsSets(files *cache.View, dir string, settings *config.Config) bool {
	sets := RootsIn(files, dir, settings)
	if len(sets) == 0 {
		return false
	}
	paths, _ := markdownUnder(files, dir, mostSearchedFolders)
	conventions := conventionsOf(files, settings)
	return !slices.ContainsFunc(paths, func(path string) bool {
		inSet := slices.ContainsFunc(sets, func(set string) bool { return repo.Within(set, path) })
		return !inSet && conventions.TypeOf(repo.RelativeTo(dir, path), "") == reqset.Story
	})
}
