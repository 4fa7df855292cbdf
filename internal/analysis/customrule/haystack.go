package customrule

import (
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
)

// haystack is the part of a document that some rules read, built once for all of them.
type haystack struct {
	text, lower string
	units       []source.Span // the blocks, in text; a match never leaves one
	pieces      []piece
}

// piece is a stretch of the haystack, and what it stands for in the document.
type piece struct {
	source.Span
	origin   source.Span
	respelt  bool // else the two are the same, byte for byte
	sequence int  // the same for pieces with nothing between them in the document
}

type haystackBuilder struct {
	haystack
	buffer []byte
	start  int
}

// add writes accents composed and spaces plain, so that one pattern fits however a document was saved.
func (b *haystackBuilder) add(text string, span source.Span) {
	sequence := len(b.pieces)
	take := func(length int, spelling string) {
		origin := source.Span{Start: span.Start, End: span.Start + length}
		b.pieces = append(b.pieces, piece{source.Span{Start: len(b.buffer), End: len(b.buffer) + len(spelling)}, origin, spelling != origin.In(text), sequence})
		b.buffer, span.Start = append(b.buffer, spelling...), origin.End
	}
	for span.Len() > 0 {
		plain, _, spaced := strings.Cut(span.In(text), "\u00a0")
		for plain != "" {
			length := norm.NFC.QuickSpanString(plain)
			if length > 0 {
				take(length, plain[:length])
			} else {
				length = norm.NFC.NextBoundaryInString(plain, true)
				take(length, norm.NFC.String(plain[:length]))
			}
			plain = plain[length:]
		}
		if spaced {
			take(len("\u00a0"), " ")
		}
	}
}

func (b *haystackBuilder) endUnit() {
	if len(b.buffer) > b.start {
		b.units, b.buffer = append(b.units, source.Span{Start: b.start, End: len(b.buffer)}), append(b.buffer, '\n')
		b.start = len(b.buffer)
	}
}

func (b *haystackBuilder) finish() *haystack {
	b.endUnit()
	b.text = string(b.buffer)
	for i, c := range b.buffer {
		if ascii.IsUpper(c) {
			b.buffer[i] = c + 'a' - 'A'
		}
	}
	b.lower = string(b.buffer)
	return &b.haystack
}

// textOf joins the accepted runs of each block. A line break is a space, and any other content is U+FFFC.
func textOf(doc *markdown.Document, accept func(markdown.Run) bool) *haystack {
	b := haystackBuilder{buffer: make([]byte, 0, len(doc.Text))}
	block := int32(-1)
	for _, run := range doc.Runs {
		if run.Block != block {
			b.endUnit()
			block = run.Block
		} else if run.Context.Has(markdown.AfterBreak) && len(b.buffer) > b.start {
			b.buffer = append(b.buffer, ' ')
		}
		if accept(run) {
			b.add(doc.Text, run.Span)
		} else if run.Kind != markdown.Markup && run.Kind != markdown.Reference {
			b.buffer = append(b.buffer, "\uFFFC"...)
		}
	}
	return b.finish()
}

func codeOf(doc *markdown.Document) *haystack {
	var b haystackBuilder
	for _, block := range doc.Blocks {
		switch block.Kind {
		case markdown.Fence, markdown.IndentedCode:
			for _, line := range block.Lines {
				b.add(doc.Text, line)
				b.buffer = append(b.buffer, '\n')
			}
			b.endUnit()
		case markdown.Paragraph, markdown.HeadingBlock, markdown.TableCell, markdown.HTMLBlock:
			for _, run := range doc.RunsIn(block.Span) {
				if run.Kind == markdown.Code {
					b.add(doc.Text, run.Span)
					b.endUnit()
				}
			}
		}
	}
	return b.finish()
}

var haystacks = map[string]func(*rule.Pass) *haystack{
	"prose": rule.Share(func(pass *rule.Pass) *haystack { return textOf(pass.Doc, markdown.Run.IsProse) }),
	"code":  rule.Share(func(pass *rule.Pass) *haystack { return codeOf(pass.Doc) }),
	"headings": rule.Share(func(pass *rule.Pass) *haystack {
		return textOf(pass.Doc, func(run markdown.Run) bool {
			return run.Context.Has(markdown.InHeading) && (run.Kind == markdown.Text || run.Kind == markdown.Code)
		})
	}),
}

// candidates returns the units that hold one of the literals; all of them when there are no literals.
func (h *haystack) candidates(literals []string) []source.Span {
	if literals == nil {
		return h.units
	}
	var found []source.Span
	for _, literal := range literals {
		for units := h.units; len(units) > 0; {
			at := strings.Index(h.lower[units[0].Start:], literal)
			if at < 0 {
				break
			}
			at += units[0].Start
			hit := sort.Search(len(units), func(i int) bool { return units[i].End >= at })
			found, units = append(found, units[hit]), units[hit+1:]
		}
	}
	slices.SortFunc(found, func(a, b source.Span) int { return a.Start - b.Start })
	return slices.Compact(found)
}

// origin returns where a range of the haystack is in the document, and whether it is there without a break.
func (h *haystack) origin(start, end int) (span source.Span, whole bool) {
	first := sort.Search(len(h.pieces), func(i int) bool { return h.pieces[i].End > start })
	last := sort.Search(len(h.pieces), func(i int) bool { return h.pieces[i].Start >= end }) - 1
	if first > last || start == end {
		return source.Span{}, false
	}
	a, z := h.pieces[first], h.pieces[last]
	span = a.origin.To(z.origin)
	if !a.respelt {
		span.Start += max(start-a.Start, 0)
	}
	if !z.respelt {
		span.End -= max(z.End-end, 0)
	}
	return span, a.sequence == z.sequence && a.Start <= start && end <= z.End
}
