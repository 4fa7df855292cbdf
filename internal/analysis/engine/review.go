package engine

import (
	"context"

	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// gatherReview reads a write-up, and opens the files that its hunks are from.
func (e *Engine) gatherReview(ctx context.Context, in Input, result *Result) {
	result.Review, result.Reviewed = writeup.Read(result.Doc, result.Config.Writeup.Tiers()), map[string]*listing.File{}
	workspace := e.Workspace(ctx, in)
	if workspace == nil {
		return
	}
	for _, hunk := range result.Review.Hunks {
		if name := hunk.File.Path(); result.Reviewed[name] == nil {
			if found, err := workspace.Find(workspace.Absolute(name), false); err == nil && found.Exact {
				result.Reviewed[name], _ = workspace.Read(found.Path) // a binary file has no lines to compare
			}
		}
	}
}
