package fix

import (
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Backticker makes the fixes that mark names as code. Give it names in the order of the text.
type Backticker struct {
	Judge

	lastEnd   int // of the previous name
	scanned   bool
	block     int32
	strayTick int // the offset of the block's first backtick that opens no code span
}

// longestVerifiedBlock bounds the cost of parsing a block again for each name in it.
const longestVerifiedBlock = 4 << 10

// cheapToVerify limits a block's length and its emphasis markers, and so the names that need a parse.
// Fixes do not change the number of markers, so a second run decides the same.
func cheapToVerify(block string) bool {
	const mostMarkers = 128
	return len(block) <= longestVerifiedBlock &&
		strings.Count(block, "*")+strings.Count(block, "_")+strings.Count(block, "~") <= mostMarkers
}

// Fixes returns the fix for the name at span, which lies in run; none where marking it would break
// the emphasis around it. sure says that the name is certainly code.
//
// The fix covers the whole token or command around the name. It is safe only for a whole word in a plain sentence.
func (b *Backticker) Fixes(run markdown.Run, span source.Span, sure bool) []Fix {
	// Two code spans that touch would read as one with a double backtick in it.
	touchesLast := b.lastEnd > 0 && b.lastEnd == span.Start
	b.lastEnd = span.End
	if touchesLast {
		return nil
	}
	text := b.Doc.Text
	block := b.Doc.Blocks[run.Block].Span
	near := source.Span{Start: max(block.Start, span.Start-reach), End: min(block.End, span.End+reach)}
	line := source.Span{Start: max(run.Start, near.Start), End: min(run.End, near.End)}
	whole, alone := commandAround(text, near, line, tokenAround(text, line, span))
	sure = sure && alone && whole == span && isWholeWord(b.Doc, near, span) && b.InPlainSentence(span)
	span = whole
	typed := span.In(text)
	name := Unescape(typed)
	edit := source.Edit{Span: span, Text: "`" + name + "`"}
	risky := unsettlesEmphasis(text, span) || strings.HasPrefix(typed, "_") || strings.HasSuffix(typed, "_")

	switch {
	case run.Context.Has(markdown.InHTMLBlock):
		edit.Text, risky = "<code>"+typed+"</code>", false
	case b.backticksWouldPairWrongly(run, span):
		edit.Text, risky, sure = "<code>"+typed+"</code>", true, false
	}
	if risky && !cheapToVerify(block.In(text)) {
		sure = false
	} else if risky && !keepsRendering(b.Doc, block, edit, source.Span{}) {
		return nil
	}
	return []Fix{{
		Title: "Backtick " + name,
		Safe:  sure,
		All:   "Backtick every " + name,
		Plan:  func(p *Plan) { p.Replace(edit.Span, edit.Text) },
	}}
}

// Unescape returns a name without the backslashes that kept its underscores from being emphasis.
func Unescape(typed string) string { return strings.ReplaceAll(typed, `\_`, "_") }

func (b *Backticker) backticksWouldPairWrongly(run markdown.Run, span source.Span) bool {
	text := b.Doc.Text
	if !b.scanned || b.block != run.Block {
		b.scanned, b.block, b.strayTick = true, run.Block, len(text)
		for _, other := range b.Doc.RunsIn(b.Doc.Blocks[run.Block].Span) {
			if other.Kind == markdown.Code && !other.Context.Has(markdown.InCodeElement) {
				continue
			}
			if at := strings.IndexByte(other.In(text), '`'); at >= 0 {
				b.strayTick = other.Start + at
				break
			}
		}
	}
	return b.strayTick < span.Start || strings.HasSuffix(text[:span.Start], "`") || strings.HasPrefix(text[span.End:], "`")
}

// unsettlesEmphasis reports whether a backtick beside the name could change the role of an emphasis
// marker that touches it. That cannot happen to a marker with white space on its other side.
func unsettlesEmphasis(text string, span source.Span) bool {
	const markers = "*_~"
	before := strings.TrimRight(text[:span.Start], markers)
	if len(before) < span.Start && before != "" && !source.IsBlank(before[len(before)-1:]) {
		return true
	}
	after := strings.TrimLeft(text[span.End:], markers)
	if len(after) == len(text)-span.End || after == "" || source.IsBlank(after[:1]) {
		return false
	}
	// In "**NAME**:" the closing marker still pairs with the opening one.
	return text[len(before):span.Start] != text[span.End:len(text)-len(after)] || strings.IndexByte(":,.;)", after[0]) < 0
}
