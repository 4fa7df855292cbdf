package engine

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

type markdownFolder struct{ files, folders []string }

func isUnlisted(name string) bool {
	return name[0] == '.' || name == "node_modules" || name == "vendor"
}

func readMarkdownFolder(dir string) (listed markdownFolder, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isUnlisted(name):
		case entry.IsDir():
			listed.folders = append(listed.folders, filepath.Join(dir, name))
		case kind.IsMarkdown(name):
			listed.files = append(listed.files, filepath.Join(dir, name))
		}
	}
	return listed, err
}

// mostSearchedFolders bounds the search for a root, which may start in a home folder.
const mostSearchedFolders = 500

// markdownUnder lists, breadth first, the Markdown files in up to limit folders.
func (e *Engine) markdownUnder(root string, limit int) (files []string, problems []error) {
	for queue, i := []string{root}, 0; i < min(len(queue), limit); i++ {
		listed, err := filecache.Load(&e.files, queue[i], readMarkdownFolder)
		if err != nil {
			problems = append(problems, textfile.Failure(queue[i], err))
		}
		files, queue = append(files, listed.files...), append(queue, listed.folders...)
	}
	return files, problems
}

// IsRequirementRoot reports whether a folder has, by their names, both stories and a BRD or matrix beneath it.
func (e *Engine) IsRequirementRoot(dir string, settings *config.Config) bool {
	r := &e.requirements
	key := setKey{dir, r.conventionsOf(settings)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.isRoot[key]; !known {
		files, _ := e.markdownUnder(dir, mostSearchedFolders)
		found := map[reqset.Type]bool{}
		isRoot := slices.ContainsFunc(files, func(file string) bool {
			found[key.conventions.TypeOf(repo.RelativeTo(dir, file), "")] = true
			return found[reqset.Story] && (found[reqset.BRD] || found[reqset.Matrix])
		})
		if r.isRoot == nil {
			r.isRoot = map[setKey]bool{}
		}
		r.isRoot[key] = isRoot
	}
	return r.isRoot[key]
}

// RequirementRootsIn returns the folders directly in dir that pass [Engine.IsRequirementRoot].
func (e *Engine) RequirementRootsIn(dir string, settings *config.Config) []string {
	listed, _ := filecache.Load(&e.files, dir, readMarkdownFolder) // reading the set reports the failure
	return slices.DeleteFunc(slices.Clone(listed.folders), func(folder string) bool { return !e.IsRequirementRoot(folder, settings) })
}

// requirementRoot returns the root of the set that a document is an artifact of, or "".
func (e *Engine) requirementRoot(doc *markdown.Document, path string, settings *config.Config) string {
	if path == "" {
		return ""
	}
	isArtifactOf := func(root string) bool {
		return e.requirements.conventionsOf(settings).TypeOf(repo.RelativeTo(root, path), reqset.TitleOf(doc)) != ""
	}
	for _, stored := range settings.Requirements.Roots {
		if root := settings.Resolve(stored); repo.Within(root, path) && isArtifactOf(root) {
			return root
		}
	}
	if settings.Requirements.Roots != nil || settings.Requirements.Globs == nil && (!reqset.MayBeArtifact(doc, path) || !isArtifactOf(filepath.Dir(filepath.Dir(path)))) {
		return ""
	}
	const mostLevels = 4
	dir := filepath.Dir(path)
	for range mostLevels {
		if e.IsRequirementRoot(dir, settings) && isArtifactOf(dir) {
			if dir != filepath.Dir(path) && e.onlyHoldsSets(dir, settings) {
				break
			}
			return dir
		}
		// Beyond a project's top lie other projects.
		if e.files.Present(filepath.Join(dir, ".git")) || dir == settings.Dir || filepath.Dir(dir) == filepath.Dir(filepath.Dir(filepath.Dir(dir))) {
			break
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

// onlyHoldsSets reports whether all of a folder's stories are in smaller sets. A page beside those,
// such as a manual's "api.md", is then no part of them.
func (e *Engine) onlyHoldsSets(dir string, settings *config.Config) bool {
	sets := e.RequirementRootsIn(dir, settings)
	if len(sets) == 0 {
		return false
	}
	files, _ := e.markdownUnder(dir, mostSearchedFolders)
	conventions := e.requirements.conventionsOf(settings)
	return !slices.ContainsFunc(files, func(file string) bool {
		return !slices.ContainsFunc(sets, func(set string) bool { return repo.Within(set, file) }) &&
			conventions.TypeOf(repo.RelativeTo(dir, file), "") == reqset.Story
	})
}
