package engine

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/parallel"
	"github.com/proofmark/proofmark/internal/workspace/recent"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// requirementSets keeps each set until a file or an open buffer of it changes.
type requirementSets struct {
	mu          sync.Mutex
	conventions recent.Map[string, *reqset.Conventions] // by the settings that they are made of
	roots       recent.Map[string, bool]                // of the sets that results were made with
	sets        map[setSource]func() *loadedSet
	isRoot      map[setKey]bool
	buffers     map[string]*buffer // by path
}

// setKey is all that the reading of one file depends on.
type setKey struct {
	root        string
	conventions *reqset.Conventions
}

// setSource adds the config, whose excludes choose the files. It is nil for the default.
type setSource struct {
	setKey
	settings *config.Config
}

type loadedSet struct {
	*reqset.Set
	unreadable []error
}

// forget drops what was derived from the disk. The files that did not change stay in the file cache.
func (r *requirementSets) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sets, r.isRoot = nil, nil
}

// age forgets the sets too, since only reading one again tells which files it needs.
func (r *requirementSets) age() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sets, r.isRoot = nil, nil
	r.conventions.Age()
	r.roots.Age()
}

func (r *requirementSets) sweep() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conventions.Sweep()
	r.roots.Sweep()
}

func (r *requirementSets) close() {
	r.age()
	r.sweep()
}

func (r *requirementSets) conventionsOf(settings *config.Config) *reqset.Conventions {
	var key string
	var own reqset.Settings
	if settings != nil && settings.Path != "" {
		key, own = fmt.Sprintf("%q", settings.Requirements), settings.Requirements
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conventions.Get(key) == nil {
		r.conventions.Set(key, reqset.NewConventions(own))
	}
	return r.conventions.Get(key)
}

type parsedFile struct {
	doc *markdown.Document

	mu       sync.Mutex
	key      setKey // that artifact was read with
	artifact *reqset.Artifact
}

func parseFile(path string) (*parsedFile, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parseText(path, file.Text)
}

func parseText(path, text string) (*parsedFile, error) {
	doc, err := markdown.DialectOf(path).Parse(text)
	if err != nil {
		return nil, &textfile.Error{Path: path, Err: err}
	}
	return &parsedFile{doc: doc}, nil
}

func (f *parsedFile) read(key setKey, path string) *reqset.Artifact {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.key != key {
		f.artifact, f.key = key.conventions.Read(key.root, path, f.doc), key
	}
	return f.artifact
}

// RequirementSet reads the set under root. The errors are those of the files that it had to do without.
func (e *Engine) RequirementSet(root string, settings *config.Config) (*reqset.Set, []error) {
	if settings != nil && settings.Path == "" {
		settings = nil // every default is the same
	}
	r := &e.requirements
	source := setSource{setKey{root, r.conventionsOf(settings)}, settings}
	r.mu.Lock()
	r.roots.Set(root, true)
	if r.sets[source] == nil {
		if r.sets == nil {
			r.sets = map[setSource]func() *loadedSet{}
		}
		buffers := maps.Clone(r.buffers)
		r.sets[source] = sync.OnceValue(func() *loadedSet { return e.loadSet(source, buffers) })
	}
	load := r.sets[source]
	r.mu.Unlock()
	loaded := load()
	return loaded.Set, loaded.unreadable
}

func (e *Engine) loadSet(source setSource, buffers map[string]*buffer) *loadedSet {
	files, problems := e.markdownUnder(source.root, math.MaxInt)
	for path := range buffers {
		if isListedUnder(source.root, path) && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	files = slices.DeleteFunc(files, func(file string) bool { return source.settings != nil && source.settings.Excludes(file) })
	artifacts, failures := make([]*reqset.Artifact, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) { artifacts[i], failures[i] = e.loadArtifact(source.setKey, files[i], buffers[files[i]]) })
	return &loadedSet{
		reqset.NewSet(source.root, source.conventions, slices.DeleteFunc(artifacts, func(a *reqset.Artifact) bool { return a == nil })),
		append(problems, slices.DeleteFunc(failures, func(err error) bool { return err == nil })...),
	}
}

func (e *Engine) loadArtifact(key setKey, path string, open *buffer) (artifact *reqset.Artifact, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			artifact, err = nil, &textfile.Error{Path: path, Err: fmt.Errorf("could not be read; this is a bug in Proofmark: %v", cause)}
		}
	}()
	var parsed *parsedFile
	if open != nil {
		parsed, err = open.parse(path, nil)
	} else {
		parsed, err = filecache.Load(&e.files, path, parseFile)
	}
	if parsed == nil {
		return nil, cmp.Or(err, textfile.Failure(path, fs.ErrNotExist))
	}
	return parsed.read(key, path), nil
}

// gatherRequirements places the document in its set. Only this one file is read anew.
func (e *Engine) gatherRequirements(in Input, root string, result *Result) {
	set := in.Set
	if set == nil && root == "" {
		return
	}
	if set == nil {
		e.requirements.offer(in.Path, result.Doc)
		var unreadable []error
		set, unreadable = e.RequirementSet(root, result.Config)
		for _, err := range unreadable {
			result.Skipped = append(result.Skipped, "the requirement set was read without "+err.Error())
		}
	}
	artifact := set.Artifact(in.Path)
	if artifact == nil || artifact.Doc.Text != in.Text {
		artifact = set.Conventions.Read(set.Root, in.Path, result.Doc)
		set = set.With(in.Path, artifact)
	}
	if artifact == nil {
		return
	}
	result.Set, result.Artifact, result.Exists = set, artifact, map[string]bool{}
	for _, link := range reqset.LinksOf(artifact) {
		result.Exists[link.Name] = set.Artifact(link.Name) != nil || !repo.Within(set.Root, link.Name) || e.files.Present(link.Name)
	}
	var err error
	result.Snapshot, err = filecache.Load(&e.files, filepath.Join(set.Root, reqset.SnapshotFile), reqset.ReadSnapshot)
	if err != nil {
		result.Skipped = append(result.Skipped, "REQ_DRIFT was not checked: "+err.Error())
	}
}
