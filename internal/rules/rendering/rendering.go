// Package rendering holds the rules about markup that will not show as its author meant.
// A document that quotes markup in code is silent.
package rendering

import (
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/rule"
	"github.com/proofmark/proofmark/internal/source"
)

func register(r *rule.Rule) {
	r.Severity = rule.Warn
	rule.Register(r)
}

// eachText visits the runs of text that hold the marker, outside the text of links.
func eachText(doc *markdown.Document, marker string, visit func(markdown.Run, string)) {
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
