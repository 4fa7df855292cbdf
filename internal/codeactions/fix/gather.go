package fix

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// gather returns in own the edits that add "## Sources" at the end, with the [^src-N] definitions and
// the added ones under it. Edits inside a moved definition are applied to it; the others are returned in rest.
func gather(doc *markdown.Document, edits []source.Edit, added []string, newline string) (own, rest []source.Edit) {
	blocks := slices.DeleteFunc(doc.Children(-1), func(i int) bool { return doc.Blocks[i].Start >= doc.AppendAt })
	// Definitions that already end the document stay, and get the heading above them.
	trailing := len(blocks)
	for trailing > 0 && doc.Blocks[blocks[trailing-1]].Kind == markdown.Footnote {
		trailing--
	}
	movable := movableDefinitions(doc)
	for trailing < len(blocks) && !movable[blocks[trailing]] {
		trailing++
	}

	var moved []string
	for first := 0; first < trailing; first++ {
		end := first
		for end < trailing && movable[blocks[end]] {
			end++
		}
		if end > first && (first == 0 || !wouldJoin(doc, &doc.Blocks[blocks[first-1]], &doc.Blocks[blocks[end]])) {
			for _, index := range blocks[first:end] {
				span := source.Span{Start: doc.Blocks[index].Start, End: source.LineEnd(doc.Text, doc.Blocks[index].End)}
				var inside []source.Edit
				for ; len(edits) > 0 && edits[0].Start < span.End; edits = edits[1:] {
					if edit := edits[0]; span.Covers(edit.Span) {
						edit.Span = source.Span{Start: edit.Start - span.Start, End: edit.End - span.Start}
						inside = append(inside, edit)
					} else {
						rest = append(rest, edit)
					}
				}
				moved = append(moved, source.Apply(span.In(doc.Text), inside))
			}
			own = append(own, cutUpTo(doc, doc.Blocks[blocks[first]].Start, doc.Blocks[blocks[end]].Start, newline))
		}
		first = end
	}
	rest = append(rest, edits...)

	if trailing == len(blocks) {
		block := strings.TrimSuffix("## Sources"+newline+newline+joinDefinitions(append(moved, added...), newline), newline+newline)
		return append(own, source.Edit{Span: source.At(doc.AppendAt), Text: asLastBlock(doc, block, newline)}), rest
	}
	at := max(source.LineStart(doc.Text, doc.Blocks[blocks[trailing]].Start), doc.BodyStart)
	head := blankLineBefore(doc, at, newline) + "## Sources" + newline + newline + joinDefinitions(append(moved, ""), newline)
	own = append(own, source.Edit{Span: source.At(at), Text: head})
	if len(added) > 0 {
		own = append(own, insertAfter(doc, &doc.Blocks[blocks[len(blocks)-1]], added, newline))
	}
	return own, rest
}

// movableDefinitions returns the blocks of [^src-N] definitions. It leaves out a label that is
// defined twice, since the order decides which definition a reader gets, and one that a site's markup encloses.
func movableDefinitions(doc *markdown.Document) map[int]bool {
	counts := map[markdown.Label]int{}
	for _, def := range doc.FootnoteDefs {
		counts[def.Label]++
	}
	movable := map[int]bool{}
	for _, def := range doc.FootnoteDefs {
		movable[def.Block] = def.Label.IsSource() && counts[def.Label] == 1 && !doc.IsEnclosed(def.Start)
	}
	return movable
}

// wouldJoin reports whether next would become part of previous if only blank lines separated them.
func wouldJoin(doc *markdown.Document, previous, next *markdown.Block) bool {
	indented := source.LineStart(doc.Text, next.Start) < next.Start
	return previous.Kind == markdown.List && (next.Kind == markdown.List || indented)
}

// cutUpTo removes the lines from the one that holds start to just before the one that holds next,
// and leaves a blank line in their place.
func cutUpTo(doc *markdown.Document, start, next int, newline string) source.Edit {
	start = max(source.LineStart(doc.Text, start), doc.BodyStart)
	return source.Edit{Span: source.Span{Start: start, End: source.LineStart(doc.Text, next)}, Text: blankLineBefore(doc, start, newline)}
}

// joinDefinitions puts a blank line after each definition of several lines.
func joinDefinitions(definitions []string, newline string) string {
	var out strings.Builder
	for i, definition := range definitions {
		if i > 0 {
			out.WriteString(newline)
			if strings.ContainsAny(definitions[i-1], "\r\n") {
				out.WriteString(newline)
			}
		}
		out.WriteString(definition)
	}
	return out.String()
}
