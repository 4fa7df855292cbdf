// Package sidecar writes the JSON files in which the pipeline keeps the reviews of its section docs.
package sidecar

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"

	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Folder holds the sidecars, from the pipeline's root.
const Folder = "docs/_reviews/section-doc"

var flatten = strings.NewReplacer("/", "__", `\`, "__")

// Name is the file name, without an extension, for one chunk in one language. It has no separator.
func Name(source, chunkID, language string) string {
	return flatten.Replace(source + "__" + chunkID + "__" + language)
}

// Version is the review_version of the files in [Folder].
const Version = "1.0"

// File is a sidecar's place, and what was there when it was opened.
type File struct {
	Path    string
	old     *textfile.File
	notText bool
}

// Open reads the file. One that is absent or damaged is simply replaced. One that cannot be read, or is
// of a newer version, may hold what we could not make again, and is an error.
func Open(path string) (File, error) {
	old, err := textfile.Read(path)
	switch {
	case err == nil && strings.HasPrefix(old.Text, "{\n  \"review_version\": \""+Version+`"`): // as we write it
		return File{Path: path, old: old}, nil
	case err == nil:
		return File{Path: path, old: old}, jsonfile.RefuseNewer(path, old.Text, "review_version", 1)
	case errors.Is(err, textfile.ErrTooLarge), errors.Is(err, fs.ErrPermission):
		return File{}, err
	}
	return File{Path: path, notText: !errors.Is(err, fs.ErrNotExist)}, nil
}

// Write replaces the file atomically, unless it already holds data, or has changed since it was opened.
func (f File) Write(data []byte) error {
	switch {
	case f.notText:
		return textfile.WriteDerived(f.Path, data)
	case f.old == nil:
		if err := textfile.MakeFolderFor(f.Path); err != nil {
			return err
		}
	case bytes.Equal(f.old.Bytes(), data):
		return nil
	}
	err := textfile.ReplaceDerived(f.Path, f.old, data)
	if errors.Is(err, textfile.ErrChanged) {
		// Another run may just have come to the same result.
		if now, _ := textfile.Read(f.Path); now != nil && bytes.Equal(now.Bytes(), data) {
			return nil
		}
	}
	return err
}
