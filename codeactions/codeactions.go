// Package codeactions fixes what package analysis finds.
package codeactions

import (
	"context"

	"github.com/proofmark/proofmark/analysis"
	"github.com/proofmark/proofmark/internal/analysis/engine"
)

// FixAll returns the document's text with every safe fix applied, as `proofmark check --fix` would write it.
func FixAll(ctx context.Context, doc analysis.Document) (string, error) {
	checker := engine.New()
	defer checker.Close()
	in, err := checker.Input(doc.Path, doc.Text, doc.Kind)
	if err != nil {
		return "", err
	}
	fixed, err := checker.FixAll(ctx, in)
	if err != nil {
		return "", err
	}
	return fixed.Doc.Text, nil
}
