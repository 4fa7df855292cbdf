package autoreview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/kind/requirements"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// project is what is under review.
type project struct {
	name, dir string
	workDir   string
	isFile    bool
	// isAlone says that the one artifact has no set around it, so its references cannot be judged.
	isAlone bool

	settings     *config.Config
	isConfigured bool // settings hold for every artifact, whatever config is nearer
	set          *reqset.Set
	documents    []*document
	snapshot     *reqset.Snapshot
	warnings     []string
}

func (p *project) warn(message string) {
	if !slices.Contains(p.warnings, message) {
		p.warnings = append(p.warnings, message)
	}
}

func openProject(ctx context.Context, checker *engine.Engine, options Options) (*project, error) {
	info, err := os.Stat(options.Target)
	if err != nil {
		return nil, textfile.Failure(options.Target, err)
	}
	p := &project{name: filepath.Base(options.Target), dir: options.Target, workDir: options.WorkDir, isFile: !info.IsDir(), isConfigured: options.ConfigFile != ""}
	if p.isFile {
		p.name, p.dir = strings.TrimSuffix(p.name, filepath.Ext(p.name)), filepath.Dir(p.dir)
	}
	if p.isConfigured {
		p.settings, err = checker.ConfigFile(options.ConfigFile)
	} else {
		p.settings, err = checker.Config(p.dir)
	}
	if err != nil {
		return nil, exit.With(exit.Usage, err)
	}
	if p.isFile {
		return p, p.openFile(ctx, checker, options.Target)
	}
	return p, p.openFolder(ctx, checker)
}

const artifactHint = "a BRD, story, use case, API spec, DB schema, test case or matrix; requirements.globs in the config can name yours"

func (p *project) openFolder(ctx context.Context, checker *engine.Engine) error {
	if roots := p.rootsUnder(checker, p.dir); len(roots) > 1 {
		listed := []error{&textfile.Error{Path: p.dir, Err: fmt.Errorf("holds %d projects; name one of them", len(roots))}}
		for _, root := range roots {
			listed = append(listed, &textfile.Error{Path: root, Err: errors.New("is a project")})
		}
		return exit.With(exit.Usage, errors.Join(listed...))
	}
	var unreadable []error
	p.set, unreadable = requirements.LoadSet(checker.Files, p.dir, p.settings)
	if len(unreadable) > 0 {
		return errors.Join(append(slices.Clone(unreadable), errors.New("no verdict: the set could not be read in full"))...)
	}
	if len(p.set.Artifacts) == 0 {
		return &textfile.Error{Path: p.dir, Err: errors.New("holds nothing to review: no file is " + artifactHint)}
	}
	for _, artifact := range p.set.Artifacts {
		p.documents = append(p.documents, &document{Artifact: artifact, name: artifact.Name})
	}
	p.isAlone = len(p.documents) == 1
	if first := p.documents[0]; !requirements.IsRoot(checker.Files, p.dir, p.settings) {
		found, err := checker.Check(ctx, engine.Input{Path: first.Path, Text: first.Doc.Text, Config: p.settings, Rules: reviewedRules(checker)})
		if err != nil {
			return nil // the inspection reports it
		}
		if set := requirements.Membership.Of(found).Set; set != nil && !repo.Within(p.dir, set.Root) {
			p.warn("this folder is only part of a set, and what the rest defines counts as missing; review " + repo.RelativeTo(p.workDir, set.Root) + " instead")
		}
	}
	return nil
}

// rootsUnder returns the sets in or under a folder: those of the config, else the innermost that are found by name.
func (p *project) rootsUnder(checker *engine.Engine, dir string) (roots []string) {
	for _, stored := range requirements.Settings.Of(p.settings).Roots {
		if root := p.settings.Resolve(stored); root == dir {
			return []string{dir}
		} else if repo.Within(dir, root) {
			roots = append(roots, root)
		}
	}
	if roots != nil {
		return roots
	}
	for _, child := range requirements.RootsIn(checker.Files, dir, p.settings) {
		if !p.settings.Excludes(child) {
			roots = append(roots, p.rootsUnder(checker, child)...)
		}
	}
	if roots == nil {
		return []string{dir}
	}
	return roots
}

// openFile takes one artifact, within its set if it has one.
func (p *project) openFile(ctx context.Context, checker *engine.Engine, path string) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	found, err := checker.Check(ctx, engine.Input{Path: path, Text: file.Text, Config: p.settings, Rules: reviewedRules(checker)})
	if err != nil {
		return textfile.Failure(path, err)
	}
	artifact := requirements.Membership.Of(found).Artifact
	p.set = requirements.Membership.Of(found).Set
	if p.set == nil {
		conventions := reqset.NewConventions(*requirements.Settings.Of(p.settings))
		artifact = conventions.Read(filepath.Dir(p.dir), path, found.Doc)
		if artifact == nil {
			return &textfile.Error{Path: path, Err: errors.New("is not " + artifactHint)}
		}
		p.set, p.isAlone = reqset.NewSet(filepath.Dir(p.dir), conventions, []*reqset.Artifact{artifact}), true
	} else if _, unreadable := requirements.LoadSet(checker.Files, p.set.Root, p.settings); len(unreadable) > 0 {
		return errors.Join(unreadable...)
	}
	p.documents = []*document{{Artifact: artifact, name: filepath.Base(path)}}
	return nil
}
