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

// eachText visits the runs of text that hold one of the given bytes, outside the text of links.
func eachText(doc *markdown.Document, marker byte, visit func(markdown.Run, string)) {
	for _, run := range doc.Runs {
		if text := run.In(doc.Text); run.Kind == markdown.Text && !run.Context.Has(markdown.InLink|markdown.InImage) && strings.IndexByte(text, marker) >= 0 {
			visit(run, text)
		}
	}
}

// within turns a range of a run's text into a span.
func within(run markdown.Run, start, end int) source.Span {
	return source.Span{Start: run.Start + start, End: run.Start + end}
}
