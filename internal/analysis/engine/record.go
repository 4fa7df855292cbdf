package engine

import (
	"context"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/analysis/standing"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// gatherRecord settles whether the document is a record, and if so finds out how much of it is committed.
func (e *Engine) gatherRecord(ctx context.Context, in Input, result *Result) {
	record := e.recognise(in, result)
	if record.Reason == "" {
		return
	}
	past := &evidence.Past{Commit: record.Commit}
	if in.Path != "" {
		workspace := e.Workspace(ctx, in)
		past.Committed, past.Unknown = workspace.Committed(in.Path)
		result.Pending = workspace.Pending
	}
	if record.OnceCommitted && past.Committed == nil && past.Unknown == nil {
		return
	}
	result.Record, result.past = record.Reason, past
}

// recognise lets the config overrule the guess. The kinds that have a gate of their own are never guessed at.
func (e *Engine) recognise(in Input, result *Result) standing.Record {
	switch {
	case result.Config.IsLiving(in.Path):
		return standing.Record{}
	case result.Config.IsRecord(in.Path):
		return standing.Record{Reason: "the config lists it under records", Commit: standing.CommitNamedBy(result.Doc)}
	case result.Kind != kind.General && result.Kind != kind.Writeup:
		return standing.Record{}
	case in.Path == "":
		return standing.Recognise(result.Doc, "")
	}
	return standing.Recognise(result.Doc, repo.RelativeTo(e.projectTop(in), in.Path))
}

// respectRecord drops what nobody would go back to a record for, and leaves every fix to a person.
func (r *Result) respectRecord() {
	if r.past == nil {
		return
	}
	mapper := r.Doc.Mapper()
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rule.Finding) bool {
		return finding.Rule.LivingOnly && r.past.Holds(mapper.Line(mapper.LineOf(finding.Start)).In(r.Doc.Text))
	})
	for i := range r.Findings {
		r.Findings[i].WithholdFix()
	}
}
