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

	"github.com/proofmark/proofmark/internal/config"
	"github.com/proofmark/proofmark/internal/filecache"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/parallel"
	"github.com/proofmark/proofmark/internal/repo"
	"github.com/proofmark/proofmark/internal/reqset"
	"github.com/proofmark/proofmark/internal/textfile"
)

// requirementSets keeps each set until a file or an open buffer of it changes.
type requirementSets struct {
	mu          sync.Mutex
	conventions map[*config.Config]*reqset.Conventions
	sets        map[setKey]func() *loadedSet
	isRoot      map[setKey]bool
	buffers     map[string]*reqset.Artifact // by path
}

type setKey struct {
	root        string
	conventions *reqset.Conventions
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

func (r *requirementSets) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conventions, r.sets, r.isRoot, r.buffers = nil, nil, nil, nil
}

func (r *requirementSets) conventionsOf(settings *config.Config) *reqset.Conventions {
	if settings == nil || settings.Path == "" {
		settings = nil // every default is the same
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.conventions[settings] == nil {
		if r.conventions == nil {
			r.conventions = map[*config.Config]*reqset.Conventions{}
		}
		r.conventions[settings] = reqset.NewConventions(cmp.Or(settings, &config.Config{}).Requirements)
	}
	return r.conventions[settings]
}

type parsedFile struct {
	doc  *markdown.Document
	read sync.Map // its *reqset.Artifact under each setKey
}

func parseFile(path string) (*parsedFile, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	doc, err := markdown.Parse(file.Text)
	if err != nil {
		return nil, &textfile.Error{Path: path, Err: err}
	}
	return &parsedFile{doc: doc}, nil
}

// RequirementSet reads the set under root. The errors are those of the files that it had to do without.
func (e *Engine) RequirementSet(root string, settings *config.Config) (*reqset.Set, []error) {
	r := &e.requirements
	key := setKey{root, r.conventionsOf(settings)}
	r.mu.Lock()
	if r.sets[key] == nil {
		if r.sets == nil {
			r.sets = map[setKey]func() *loadedSet{}
		}
		buffers := maps.Clone(r.buffers)
		r.sets[key] = sync.OnceValue(func() *loadedSet { return e.loadSet(key, settings, buffers) })
	}
	load := r.sets[key]
	r.mu.Unlock()
	loaded := load()
	return loaded.Set, loaded.unreadable
}

func (e *Engine) loadSet(key setKey, settings *config.Config, buffers map[string]*reqset.Artifact) *loadedSet {
	files, problems := e.markdownUnder(key.root, math.MaxInt)
	files = slices.DeleteFunc(files, func(file string) bool { return buffers[file] != nil || settings != nil && settings.Excludes(file) })
	artifacts, failures := make([]*reqset.Artifact, len(files)), make([]error, len(files))
	parallel.Each(len(files), func(i int) { artifacts[i], failures[i] = e.loadArtifact(key, files[i]) })
	for path, artifact := range buffers {
		if repo.Within(key.root, path) {
			artifacts = append(artifacts, artifact)
		}
	}
	return &loadedSet{
		reqset.NewSet(key.root, key.conventions, slices.DeleteFunc(artifacts, func(a *reqset.Artifact) bool { return a == nil })),
		append(problems, slices.DeleteFunc(failures, func(err error) bool { return err == nil })...),
	}
}

func (e *Engine) loadArtifact(key setKey, path string) (artifact *reqset.Artifact, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			artifact, err = nil, &textfile.Error{Path: path, Err: fmt.Errorf("could not be read; this is a bug in Proofmark: %v", cause)}
		}
	}()
	parsed, err := filecache.Load(&e.files, path, parseFile)
	if parsed == nil {
		return nil, cmp.Or(err, textfile.Failure(path, fs.ErrNotExist))
	}
	if _, known := parsed.read.Load(key); !known {
		parsed.read.Store(key, key.conventions.Read(key.root, path, parsed.doc))
	}
	stored, _ := parsed.read.Load(key)
	return stored.(*reqset.Artifact), nil
}

// CloseBuffer makes the disk the truth about a document again, and reports whether other documents may be affected.
func (e *Engine) CloseBuffer(path string) bool { return e.requirements.setBuffer(path, nil) }

func (r *requirementSets) setBuffer(path string, artifact *reqset.Artifact) (changed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if artifact == nil && r.buffers[path] == nil {
		return false
	}
	if delete(r.buffers, path); artifact != nil {
		if r.buffers == nil {
			r.buffers = map[string]*reqset.Artifact{}
		}
		r.buffers[path] = artifact
	}
	r.sets = nil
	return true
}

// gatherRequirements places the document in its set. Only this one file is read anew.
func (e *Engine) gatherRequirements(in Input, root string, result *Result) {
	set := in.Set
	if set == nil && root == "" {
		return
	}
	if set == nil {
		var unreadable []error
		set, unreadable = e.RequirementSet(root, result.Config)
		for _, err := range unreadable {
			result.Skipped = append(result.Skipped, "the requirement set was read without "+err.Error())
		}
	}
	artifact := set.Artifact(in.Path)
	if artifact == nil || artifact.Doc.Text != in.Text {
		artifact = set.Conventions.Read(set.Root, in.Path, result.Doc)
		if set = set.With(in.Path, artifact); in.IsBuffer {
			result.AffectsOthers = e.requirements.setBuffer(in.Path, artifact)
		}
	}
	if artifact == nil {
		return
	}
	result.Set, result.Artifact, result.Exists = set, artifact, map[string]bool{}
	for _, link := range reqset.LinksOf(artifact) {
		result.Exists[link.Name] = set.Artifact(link.Name) != nil || !repo.Within(set.Root, link.Name) || e.files.Present(link.Name)
	}
	var err error
	if result.Snapshot, err = filecache.Load(&e.files, filepath.Join(set.Root, reqset.SnapshotFile), reqset.ReadSnapshot); err != nil {
		result.Skipped = append(result.Skipped, "REQ_DRIFT was not checked: "+err.Error())
	}
}
