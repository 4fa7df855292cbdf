package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

var errLeavesRoot = errors.New("leads outside the pipeline's root")

// confineByName is [Confine] without the check for symlinks, so it does not read the disk.
func confineByName(root, stored string) (string, error) {
	name := filepath.FromSlash(strings.ReplaceAll(stored, `\`, "/"))
	if filepath.IsAbs(name) {
		name, _ = filepath.Rel(root, name)
	}
	if !filepath.IsLocal(name) || len(name) > 1 && name[1] == ':' {
		return "", fmt.Errorf("%q %w", stored, errLeavesRoot)
	}
	return filepath.ToSlash(filepath.Clean(name)), nil
}

// Confine makes a stored path relative to root, with forward slashes. It refuses a path that leaves
// the root, even through a symlink. The file need not exist.
func Confine(root, stored string) (string, error) {
	name, err := confineByName(root, stored)
	if err != nil {
		return "", err
	}
	for part := name; part != "."; part = path.Dir(part) {
		link := filepath.Join(root, part)
		if info, err := os.Lstat(link); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		realRoot, _ := filepath.EvalSymlinks(root)
		target, _ := filepath.EvalSymlinks(link)
		if inside, err := filepath.Rel(realRoot, target); err != nil || !filepath.IsLocal(inside) {
			return "", fmt.Errorf("%q %w", stored, errLeavesRoot)
		}
	}
	return name, nil
}
