package walk

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/gitignore"
)

// list returns what a walk visits in a folder. A link to a folder is not followed, so there are no loops.
func (w Walker) list(folder *entry) []*entry {
	var children []*entry
	settings, err := w.Config(folder.Path)
	if err != nil {
		return []*entry{fileEntry(File{Path: folder.Path, Name: folder.Name, ConfigErr: err})}
	}
	found, err := os.ReadDir(folder.Path)
	if err != nil {
		children = append(children, fileEntry(File{Path: folder.Path, Name: folder.Name, Err: textfile.Failure(folder.Path, err)}))
	}
	ignore := folder.ignore.Enter(folder.Path)
	for _, each := range found {
		path, isLink := filepath.Join(folder.Path, each.Name()), each.Type() == fs.ModeSymlink
		if !visits(path, each.IsDir(), settings, ignore) {
			continue
		}
		file := File{Path: path, Name: w.Dir.Show(path), Config: settings, IsPlain: each.Type().IsRegular()}
		switch {
		case each.IsDir():
			children = append(children, folderEntry(file, ignore))
		case each.Type().IsRegular(), isLink && leadsToFile(path):
			child := fileEntry(file)
			child.isLink = isLink
			children = append(children, child)
		}
	}
	return children
}

func visits(path string, isFolder bool, settings *config.Config, ignore *gitignore.Rules) bool {
	if isFolder {
		if name := filepath.Base(path); name == ".git" || name == "node_modules" {
			return false
		}
	} else if !kind.IsMarkdown(path) {
		return false
	}
	return !ignore.Ignores(path, isFolder) && !settings.Excludes(path)
}

// leadsToFile is false for a dangling link, such as the .#a.md with which Emacs locks a file.
func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}
