// Package codeactions fixes what package analysis finds.
package codeactions

import (
	"context"

	"github.com/proofmark/proofmark/analysis"
	"github.com/proofmark/proofmark/internal/text/source"
)

// FixAll returns the document's text with every safe fix applied, as `proofmark check --fix` would write it.
func FixAll(ctx context.Context, doc analysis.Document) (string, error) {
	workspace := analysis.Open("")
	defer workspace.Close()
	edits, err := workspace.SafeEdits(ctx, doc)
	if err != nil {
		return "", err
	}
	return Apply(doc.Text, edits), nil
}

// Apply returns a text with edits that package analysis gave for it.
func Apply(text string, edits []analysis.Edit) string {
	converted := make([]source.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = source.Edit{Span: source.Span{Start: edit.Start, End: edit.End}, Text: edit.Text}
	}
	return source.Apply(text, converted)
}
