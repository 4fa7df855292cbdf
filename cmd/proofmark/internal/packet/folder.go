package packet

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// dataFolder returns where the user's packets of a project are kept.
func dataFolder(root string) (string, error) {
	base, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows":
		base, err = os.UserCacheDir() // which is the local application data
	case runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "proofmark", "review", safeName(filepath.Base(root))+"-"+hash(root)[:8]), err
}

// isPacketFile keeps a packet that lies in the project from being reviewed itself.
func isPacketFile(path string) bool {
	folder := filepath.Dir(path)
	if name := filepath.Base(folder); filepath.Ext(path) == ".txt" && (name == "pages" || name == "sources") {
		folder = filepath.Dir(folder)
	} else if filepath.Base(path) != rubricFile {
		return false
	}
	_, err := readManifest(folder)
	return err == nil
}

// write puts a packet in a folder. It replaces the files of an earlier packet, and touches no others.
func write(folder string, m *manifest, content map[string][]byte) error {
	at := func(name string) string { return filepath.Join(folder, filepath.FromSlash(name)) }
	var earlier []string
	if old, err := readManifest(folder); err == nil {
		earlier = append(old.files(), manifestFile)
	} else if errors.Is(err, jsonfile.ErrNewer) {
		return exit.With(exit.Input, err)
	}
	// The manifest goes first, so that a run that is cut short leaves nothing that the next one takes for the user's.
	names := append([]string{manifestFile}, m.files()...)
	for _, name := range slices.Concat(names, earlier) {
		if parent := filepath.Dir(at(name)); parent != folder {
			if info, err := os.Lstat(parent); err == nil && !info.IsDir() {
				return &textfile.Error{Path: parent, Err: errors.New("is a file or a link, not a folder; choose another --out")}
			}
		}
		if _, err := os.Lstat(at(name)); err == nil && !slices.Contains(earlier, name) {
			return &textfile.Error{Path: at(name), Err: errors.New("exists, and is not part of an earlier packet; choose another --out")}
		}
	}
	var err error
	content[manifestFile], err = jsonfile.Encode(m, "  ")
	if err != nil {
		return err
	}
	for _, name := range earlier {
		if err := os.Remove(at(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return exit.With(exit.Input, textfile.Failure(at(name), err))
		}
	}
	for _, name := range names {
		if err := textfile.WriteDerived(at(name), content[name]); err != nil {
			return exit.With(exit.Input, err)
		}
	}
	return nil
}
