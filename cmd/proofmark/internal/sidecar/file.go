// Package sidecar writes the JSON files in which the pipeline keeps the reviews of its section docs.
package sidecar

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/textfile"
)

// Folder holds the sidecars, from the pipeline's root.
const Folder = "docs/_reviews/section-doc"

var flatten = strings.NewReplacer("/", "__", `\`, "__")

// Name is the file name, without an extension, for one chunk in one language. It has no separator.
func Name(source, chunkID, language string) string {
	return flatten.Replace(source + "__" + chunkID + "__" + language)
}

// Encode returns a value as the pipeline writes JSON.
func Encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// File is a sidecar's place, and what was there when it was opened.
type File struct {
	Path string
	old  *textfile.File
}

// Open reads the file if it can. One that is absent or damaged is simply replaced.
func Open(path string) File {
	old, _ := textfile.Read(path)
	return File{path, old}
}

// Write replaces the file atomically, unless it already holds data.
func (f File) Write(data []byte) error {
	if f.old == nil {
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
			return textfile.Failure(f.Path, err)
		}
	} else if bytes.Equal(f.old.Bytes, data) {
		return nil
	}
	return textfile.WriteDerived(f.Path, data)
}
