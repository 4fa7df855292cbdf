// Package rendering holds the rules about markup that will not show as its author meant.
// A document that quotes markup in code is silent.
package rendering

import (
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Rules run on every kind of document.
var Rules = []*rule.Rule{doctestInProseRule, fenceRule, leakedDirectiveRule, literalMarkupRule, strayEmphasisRule}

// isRendered is false for Cursor's rule files, which only a model reads, and as they are typed.
func isRendered(pass *rule.Pass) bool { return !strings.EqualFold(filepath.Ext(pass.Path), ".mdc") }

// eachText visits the runs of text that hold the marker, outside the text of links.
func eachText(pass *rule.Pass, marker string, visit func(markdown.Run, string)) {
	if !isRendered(pass) {
		return
	}
	doc := pass.Doc
	next := -1 // one search of the whole text passes over many runs
	for _, run := range doc.Runs {
		if next < run.Start {
			found := strings.Index(doc.Text[run.Start:], marker)
			if found < 0 {
				return
			}
			next = run.Start + found
		}
		if next+len(marker) <= run.End && run.Kind == markdown.Text && !run.Context.Has(markdown.InLink|markdown.InImage) {
			visit(run, run.In(doc.Text))
		}
	}
}

// within turns a range of a run's text into a span.
func within(run markdown.Run, start, end int) source.Span {
	return source.Span{Start: run.Start + start, End: run.Start + end}
}
