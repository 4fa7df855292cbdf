package fix

import (
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// longestVerifiedWindow bounds the cost of checking one removal.
const longestVerifiedWindow = 64 << 10

// mostVerifiedInWindow bounds how often the same text is parsed again.
const mostVerifiedInWindow = 8

// Remove returns the fix that deletes a piece of text, with the emphasis around it and any block
// that it leaves empty. It is safe if everything else renders as before. all lists, in order, every span
// of the document that gets such a fix.
func Remove(doc *markdown.Document, title string, span source.Span, all []source.Span) Fix {
	index := doc.BlockAt(span.Start)
	window := withNeighbours(doc, doc.Outermost(index))
	before := func(offset int) int { return sort.Search(len(all), func(i int) bool { return all[i].Start >= offset }) }
	candidates := removals(doc, index, span)
	// Removing a paragraph could change a list's spacing or numbering, or leave a footnote empty.
	verifiable := window.Len() <= longestVerifiedWindow && before(window.End)-before(window.Start) <= mostVerifiedInWindow &&
		!slices.ContainsFunc(doc.RunsIn(span), isCitation) &&
		!doc.Blocks[index].Context.Has(markdown.InList|markdown.InFootnote) && doc.Blocks[index].Kind != markdown.HeadingBlock &&
		!mayKeepListsApart(doc, doc.Outermost(index)) && !doc.IsEnclosed(span.Start)
	for _, edit := range candidates {
		if verifiable && keepsRendering(doc, window, edit, span) {
			return Replace(title, true, edit.Span, edit.Text)
		}
	}
	return Replace(title, false, candidates[0].Span, candidates[0].Text)
}

// mayKeepListsApart reports whether block may separate two lists. It skips footnotes, which another fix may move.
func mayKeepListsApart(doc *markdown.Document, block *markdown.Block) bool {
	previous, next := blockBefore(doc, block), block.After
	for previous != nil && previous.Kind == markdown.Footnote {
		previous = blockBefore(doc, previous)
	}
	for next < len(doc.Blocks) && doc.Blocks[next].Kind == markdown.Footnote {
		next = doc.Blocks[next].After
	}
	return previous != nil && previous.Kind == markdown.List && next < len(doc.Blocks) && doc.Blocks[next].Kind != markdown.HeadingBlock
}

// blockBefore returns the top-level block before another, or nil.
func blockBefore(doc *markdown.Document, block *markdown.Block) *markdown.Block {
	first := sort.Search(len(doc.Blocks), func(i int) bool { return doc.Blocks[i].Start >= block.Start })
	if first == 0 {
		return nil
	}
	return doc.Outermost(first - 1)
}

// isCitation reports whether a run is a footnote marker or a file tag.
func isCitation(run markdown.Run) bool {
	return run.Kind == markdown.Reference || run.Kind == markdown.FileTagRun
}

// withNeighbours returns the whole lines of a top-level block and of those before and after it.
func withNeighbours(doc *markdown.Document, block *markdown.Block) source.Span {
	window := source.Span{Start: block.Start, End: len(doc.Text)}
	if previous := blockBefore(doc, block); previous != nil {
		window.Start = previous.Start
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
	return []source.Edit{{Span: withSpacing(text, block.Span, marked)}, {Span: withSpacing(text, block.Span, span)}}
}

// withSpacing extends piece over the white space that its removal would leave behind.
func withSpacing(text string, block, piece source.Span) source.Span {
	after := strings.TrimLeft(text[piece.End:block.End], " \t")
	endsLine := after == "" || after[0] == '\r' || after[0] == '\n'
	switch lineStart := len(strings.TrimRight(text[:piece.Start], " \t>")); {
	case !endsLine:
		piece.End = block.End - len(after)
	case lineStart > block.Start && (text[lineStart-1] == '\n' || text[lineStart-1] == '\r'):
		// The whole line goes, with the line break before it.
		piece = source.Span{Start: len(strings.TrimRight(text[:lineStart], "\r\n")), End: block.End - len(after)}
	case piece.Start == block.Start && after != "":
		next := source.NextLine(text, piece.End)
		piece.End = len(text) - len(strings.TrimLeft(text[next:], " \t>"))
	default:
		piece.Start = max(len(strings.TrimRight(text[:piece.Start], " \t")), block.Start)
	}
	return piece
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
		return cutUpTo(doc, block.Start, doc.Blocks[block.After].Start, lineEndingAt(doc.Text, block.End))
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

func lineEndingAt(text string, offset int) string {
	return text[source.LineEnd(text, offset):source.NextLine(text, offset)]
}
