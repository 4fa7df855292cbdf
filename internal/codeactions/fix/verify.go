package fix

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// keepsRendering parses the part of the text in window with and without an edit. It reports whether
// a reader would see the same, apart from what is now code and the absence of removed.
//
// Emphasis depends on the characters around it in ways that only a parser can settle.
func keepsRendering(doc *markdown.Document, window source.Span, edit source.Edit, removed source.Span) bool {
	shift := func(span source.Span) source.Span {
		return source.Span{Start: span.Start - window.Start, End: span.End - window.Start}
	}
	text := window.In(doc.Text)
	before, errBefore := doc.Dialect.Parse(text)
	after, errAfter := doc.Dialect.Parse(source.Apply(text, []source.Edit{{Span: shift(edit.Span), Text: edit.Text}}))
	return errBefore == nil && errAfter == nil && appearance(before, shift(removed)) == appearance(after, source.Span{})
}

// appearance lists a document's visible characters, with a mark wherever their block or style changes.
func appearance(doc *markdown.Document, skipped source.Span) string {
	const unseen = markdown.AfterBreak | markdown.InCodeElement
	var (
		out           strings.Builder
		block, style  = int32(-1), markdown.Context(0)
		lastOutermost *markdown.Block
	)
	for _, run := range doc.Runs {
		if markup := run.In(doc.Text); run.Kind == markdown.Markup && markup != "<code>" && markup != "</code>" {
			out.WriteString(markup)
		}
		passage := doc.Passage(run.Span)
		for i, r := range passage.Text {
			if r == ' ' || skipped.Contains(passage.Origin(i, i+1).Start) {
				continue
			}
			if run.Block != block || run.Context&^unseen != style {
				outermost := doc.Outermost(int(run.Block))
				fmt.Fprint(&out, "\x00", run.Block != block, outermost != lastOutermost, doc.Blocks[run.Block].Kind, run.Context&^unseen)
				block, style, lastOutermost = run.Block, run.Context&^unseen, outermost
			}
			out.WriteRune(r)
		}
	}
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Fence || block.Kind == markdown.IndentedCode || block.Kind == markdown.ThematicBreak {
			fmt.Fprint(&out, "\x00", block.Kind, len(block.Lines))
		}
	}
	return out.String()
}
