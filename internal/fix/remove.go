package fix

import (
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/source"
)

// longestVerifiedWindow bounds the cost of checking one removal.
const longestVerifiedWindow = 64 << 10

// Remove returns the fix that deletes a piece of text, with the emphasis around it and any block
// that it leaves empty. It is safe when all else renders as before.
func Remove(doc *markdown.Document, title string, span source.Span) Fix {
	index := doc.BlockAt(span.Start)
	window := withNeighbours(doc, doc.Outermost(index))
	candidates := removals(doc, index, span)
	// Without one of its paragraphs a list may be spaced or numbered differently, and a footnote be empty.
	verifiable := window.Len() <= longestVerifiedWindow && !holdsCitation(doc, span) &&
		!doc.Blocks[index].Context.Has(markdown.InList|markdown.InFootnote)
	for _, edit := range candidates {
		if verifiable && keepsRendering(doc, window, edit, span) {
			return Replace(title, true, edit.Span, edit.Text)
		}
	}
	return Replace(title, false, candidates[0].Span, candidates[0].Text)
}

func holdsCitation(doc *markdown.Document, span source.Span) bool {
	for _, run := range doc.RunsIn(span) {
		if run.Kind == markdown.Reference || run.Kind == markdown.FileTagRun {
			return true
		}
	}
	return false
}

// withNeighbours returns the whole lines of a top-level block and of those before and after it.
func withNeighbours(doc *markdown.Document, block *markdown.Block) source.Span {
	window := source.Span{Start: block.Start, End: len(doc.Text)}
	if previous := doc.BlockAt(len(strings.TrimRight(doc.Text[:block.Start], " \t\r\n>"))); previous >= 0 {
		window.Start = doc.Outermost(previous).Start
	}
	if block.After < len(doc.Blocks) {
		window.End = source.LineEnd(doc.Text, doc.Blocks[block.After].End)
	}
	window.Start = max(source.LineStart(doc.Text, window.Start), doc.BodyStart)
	return window
}

// removals lists the ways to delete span from its block, the tidiest first.
func removals(doc *markdown.Document, index int, span source.Span) []source.Edit {
	text, block := doc.Text, &doc.Blocks[index]
	marked := source.Span{
		Start: max(len(strings.TrimRight(text[:span.Start], "*_~")), block.Start),
		End:   min(len(text)-len(strings.TrimLeft(text[span.End:], "*_~")), block.End),
	}
	if marked.Covers(block.Span) && block.Kind == markdown.Paragraph {
		return []source.Edit{removeBlock(doc, index)}
	}
	var edits []source.Edit
	for _, piece := range []source.Span{marked, span} {
		before := strings.TrimRight(text[block.Start:piece.Start], " \t")
		after := strings.TrimLeft(text[piece.End:block.End], " \t")
		if after == "" { // take the line break before it, not after
			before = strings.TrimRight(before, " \t\r\n>\\")
		} else if after[0] == '\r' || after[0] == '\n' {
			if onlyPrefixBefore(text, piece.Start) {
				after = strings.TrimLeft(after, " \t\r\n>")
				before = text[block.Start:piece.Start]
			} else {
				after = text[piece.End:block.End]
			}
		} else {
			before = text[block.Start:piece.Start]
		}
		edits = append(edits, source.Edit{Span: source.Span{Start: block.Start + len(before), End: block.End - len(after)}})
	}
	return edits
}

func removeBlock(doc *markdown.Document, index int) source.Edit {
	// A quote or list that holds nothing else goes too.
	for parent := doc.Blocks[index].Parent; parent >= 0; parent = doc.Blocks[index].Parent {
		if parent != index-1 || doc.Blocks[parent].After != doc.Blocks[index].After || doc.Blocks[parent].Kind == markdown.Footnote {
			break
		}
		index = parent
	}
	block := &doc.Blocks[index]
	switch hasNext := block.After < len(doc.Blocks) && doc.Blocks[block.After].Parent == block.Parent; {
	case hasNext && block.Parent < 0:
		return cutUpTo(doc, block.Start, doc.Blocks[block.After].Start, "\n")
	case hasNext:
		return source.Edit{Span: source.Span{Start: block.Start, End: doc.Blocks[block.After].Start}}
	}
	previous := index - 1
	for previous > block.Parent && doc.Blocks[previous].Parent != block.Parent {
		previous = doc.Blocks[previous].Parent
	}
	if previous == block.Parent {
		return source.Edit{Span: block.Span}
	}
	return source.Edit{Span: source.Span{Start: source.LineEnd(doc.Text, doc.Blocks[previous].End), End: source.LineEnd(doc.Text, block.End)}}
}
