// Package review stores what a reviewer found in a document, and finds its quotes again.
package review

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Dir holds a project's reviews, from its root: a file for each document, under that document's own path.
const Dir = ".proofmark/reviews"

const version = 1

// ProposedCode stands for a rule that the reviewer named and that does not exist.
const ProposedCode = "REVIEW-PROPOSED"

// Finding is a reviewer's finding.
type Finding struct {
	Reviewer  string `json:"reviewer"`
	Rule      string `json:"rule"`     // a rule's code, a SEMANTIC_ name, or ProposedCode
	Severity  string `json:"severity"` // as the reviewer graded it; it is shown as info
	Message   string `json:"message"`
	Object    string `json:"object,omitempty"`
	Dimension string `json:"dimension,omitempty"`
	Evidence  string `json:"evidence,omitempty"`
	// Verified says that the document held the evidence when the review came in. If so, the finding ends when the evidence is removed.
	Verified bool `json:"verified"`
}

// File is the stored reviews of one document.
type File struct {
	Version  int       `json:"version"`
	Findings []Finding `json:"findings"`
}

// Path returns where the reviews of a document are kept, or "" for one that is not under root.
func Path(root, document string) string {
	name, err := filepath.Rel(root, document)
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.Join(root, Dir, name+".json")
}

// Read reads a document's reviews.
func Read(path string) (*File, error) {
	file, _, err := read(path)
	return file, err
}

func read(path string) (*File, *textfile.File, error) {
	file := &File{}
	stored, err := jsonfile.ReadVersioned(path, "version", version, file)
	if err != nil {
		return nil, nil, err
	}
	if file.Version != version {
		return nil, nil, &textfile.Error{Path: path, Err: fmt.Errorf(`"version" must be %d`, version)}
	}
	return file, stored, nil
}

// Save replaces one reviewer's findings in the file at path. It keeps those of the other reviewers,
// even if one of them saves at the same time.
func Save(path, reviewer string, findings []Finding) error {
	return textfile.Retry(func() error { return merge(path, reviewer, findings) })
}

func merge(path, reviewer string, findings []Finding) error {
	file, stored, err := read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(findings) == 0:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		file = &File{Version: version}
	case err != nil:
		return err
	}
	file.Findings = append(slices.DeleteFunc(file.Findings, func(old Finding) bool { return old.Reviewer == reviewer }), findings...)
	data, err := jsonfile.Encode(file, "  ")
	if err != nil {
		return err
	}
	if err := textfile.MakeFolderFor(path); err != nil {
		return err
	}
	return textfile.Replace(path, stored, data)
}
