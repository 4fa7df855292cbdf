package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/repo"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

const fileName = ".proofmark-baseline.json"

// Set is the baselines of one run: each project in it has its own. It is safe for concurrent use.
type Set struct {
	current string

	mu       sync.Mutex
	byFolder map[string]place  // by a document's folder
	byHome   map[string]*file  // by the baseline's
	homes    map[string]string // of the folders above documents
}

type file struct {
	home    string
	content *textfile.File // nil when there is none
	err     error
	entries map[string][]entry // by document, as they were read
	fresh   map[string][]entry // of the documents that were recorded in this run
}

func (f *file) path() string { return filepath.Join(f.home, fileName) }

// NewSet returns a set that has read nothing yet.
func NewSet(dir workdir.Dir) *Set {
	return &Set{current: dir.Path, byFolder: map[string]place{}, byHome: map[string]*file{}, homes: map[string]string{}}
}

// Document is one document's part of a baseline.
type Document struct {
	set  *Set
	file *file
	name string
}

// Open finds the baseline of a document that is not itself a link. It need not exist; the error says that it is broken.
func (s *Set) Open(path string) (*Document, error) {
	in := s.placeOf(filepath.Dir(path))
	return &Document{s, in.file, norm.NFC.String(in.prefix + filepath.Base(path))}, in.file.err
}

// place is what the documents of one folder share.
type place struct {
	file   *file
	prefix string // of their names in it
}

func (s *Set) placeOf(folder string) place {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byFolder[folder].file == nil {
		resolved := workdir.Resolve(folder)
		home := s.homeOf(resolved)
		if s.byHome[home] == nil {
			s.byHome[home] = read(home)
		}
		s.byFolder[folder] = place{s.byHome[home], strings.TrimPrefix(repo.RelativeTo(home, resolved)+"/", "./")}
	}
	return s.byFolder[folder]
}

// homeOf goes by the document, so that neither the current folder nor --config changes its baseline.
func (s *Set) homeOf(folder string) string {
	// A folder with none of the marks is at home where its parent is, which spares its siblings the search.
	parent, marks := filepath.Dir(folder), slices.Concat(config.FileNames, []string{".git", fileName})
	if parent != folder && !workdir.Holds(folder, marks...) {
		if s.homes[parent] == "" {
			s.homes[parent] = s.homeOf(parent)
		}
		return s.homes[parent]
	}
	fallback, ok := workdir.Nearest(folder, fileName)
	if !ok {
		fallback = s.current
	}
	return project.Root(folder, fallback)
}

func read(home string) *file {
	f := &file{home: home, entries: map[string][]entry{}, fresh: map[string][]entry{}}
	if _, err := os.Lstat(f.path()); errors.Is(err, fs.ErrNotExist) {
		return f
	}
	content, err := textfile.Read(f.path())
	f.content, f.err = content, err
	if err != nil {
		return f
	}
	entries, err := decode(content.Text)
	if err != nil {
		f.err = &textfile.Error{Path: f.path(), Err: err}
	}
	for _, e := range entries {
		e.Path, e.Text = norm.NFC.String(e.Path), norm.NFC.String(e.Text)
		f.entries[e.Path] = append(f.entries[e.Path], e)
	}
	return f
}

// Hide returns the result without the findings that are recorded.
func (d *Document) Hide(result *engine.Result) *engine.Result {
	recorded := d.file.entries[d.name]
	if recorded == nil {
		return result
	}
	shown := *result
	shown.Findings = nil
	known := match(entriesOf(d.name, mechanical(result)), recorded)
	for _, finding := range result.Findings {
		hidden := false
		if !finding.Rule.ByReviewer {
			hidden, known = known[0], known[1:]
		}
		if !hidden {
			shown.Findings = append(shown.Findings, finding)
		}
	}
	return &shown
}

// mechanical leaves out reviewers' findings, which a baseline neither records nor hides.
func mechanical(result *engine.Result) *engine.Result {
	rest := *result
	rest.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(finding rule.Finding) bool { return finding.Rule.ByReviewer })
	return &rest
}
