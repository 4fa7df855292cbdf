package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// projectDirs returns the folders that mark the top of the document's project: its config's, and the pipeline's.
func (e *Engine) projectDirs(in Input) []string {
	var dirs []string
	if in.Config != nil && in.Config.Dir != "" {
		dirs = append(dirs, e.repos.Real(in.Config.Dir))
	}
	if location, ok := pipeline.Locate(in.Path); ok {
		dirs = append(dirs, e.repos.Real(location.Root))
	}
	return dirs
}

// Workspace returns the files around a document, or nil for a buffer that has no place.
func (e *Engine) Workspace(ctx context.Context, in Input) *repo.Workspace {
	options := repo.Options{Dir: in.Root, Fallback: in.Root, Quick: in.Quick}
	if in.Path != "" {
		options.Dir = filepath.Dir(in.Path)
	} else if in.Root == "" {
		return nil
	}
	if dirs := e.projectDirs(in); dirs != nil {
		options.Fallback = dirs[0]
	}
	if in.Config != nil {
		for _, dir := range in.Config.SourceRoots {
			options.SourceRoots = append(options.SourceRoots, in.Config.Resolve(dir))
		}
	}
	return e.repos.Open(ctx, options)
}

// gatherEvidence holds the document's citations against the source, so that its rules need open no file.
func (e *Engine) gatherEvidence(ctx context.Context, in Input, result *Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result.Citations, result.Vocabulary = nil, nil
			result.Panics = append(result.Panics, fmt.Errorf("the citations were not checked; this is a bug in Proofmark: %v\n%s", cause, debug.Stack()))
		}
	}()
	citations, isSection := citation.Read(result.Doc), result.Kind == kind.Section
	if citations == nil && (!isSection || result.OwnSource == "") && result.Kind != kind.PR {
		return
	}
	workspace := e.Workspace(ctx, in)
	if result.Kind == kind.PR {
		result.Body, result.Request = prbody.Read(result.Doc), pullrequest.Gather(workspace, result.Doc, in.PR)
		citations = result.Body.WithoutLabels(citations)
	}
	if result.Review != nil {
		citations = slices.DeleteFunc(citations, result.Review.Shows)
	}
	if workspace == nil {
		return
	}
	checker := evidence.Checker{
		Workspace: workspace, Doc: result.Doc, Path: in.Path, Bases: e.projectDirs(in), OwnSource: result.OwnSource, OriginalsOnly: isSection,
		Past: result.past,
	}
	result.Citations = checker.Check(citations)
	if isSection {
		result.Vocabulary = checker.Vocabulary(result.Citations)
	}
	result.watchGoneSources(workspace)
	if result.Body != nil && result.Body.Index != nil {
		checker.CompareWith(result.Request.Head, result.Citations)
	}
	result.Notices = append(result.Notices, checker.Notices...)
	result.Skipped, result.Pending = append(result.Skipped, checker.Skipped...), result.Pending || workspace.Pending
}

// watchGoneSources lets [Engine.Refresh] see a file come back, to a folder that a short name does not tell.
func (r *Result) watchGoneSources(workspace *repo.Workspace) {
	for i := 0; r.Snapshot != nil && i < len(r.Citations); i++ {
		if drift, key, _ := r.Snapshot.Compare(r.Artifact, &r.Citations[i]); drift == reqset.Gone {
			_, _ = workspace.Find(workspace.Absolute(reqset.CitedFile(key)), false) // looking is what watches
		}
	}
}

// protectDrift withholds the safe fixes that would hide a drifted citation. An edited line counts as
// freshly written, so nothing else on it may be fixed before all its citations are.
func (r *Result) protectDrift(asksFor func(*rule.Rule) bool) {
	drifted := map[source.Span]bool{}
	for i := range r.Citations {
		if r.Citations[i].HasDrifted() {
			drifted[r.Citations[i].Span] = true
		}
	}
	if len(drifted) == 0 {
		return
	}
	const (
		repairable = iota + 1
		blocked
	)
	isDrift := func(i int) bool { return drifted[r.Findings[i].Span] && r.Findings[i].Rule.OfCitation }
	lines, mapper := map[int]int{}, r.Doc.Mapper()
	for i := range r.Findings {
		if finding := &r.Findings[i]; isDrift(i) {
			line := mapper.LineOf(finding.End)
			lines[line] = max(lines[line], repairable)
			if finding.SafeFix() == nil || !asksFor(finding.Rule) {
				lines[line] = blocked
			}
		}
	}
	for i := range r.Findings {
		finding := &r.Findings[i]
		if state := lines[mapper.LineOf(finding.End)]; state == blocked || state == repairable && !finding.Rule.OfCitation {
			finding.WithholdFix()
		}
	}
}
