// Package identifier finds the names from code that a document's prose leaves unmarked.
package identifier

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Name is an unmarked name. It lies within one run of prose.
type Name struct {
	source.Span
	Text string // without backslash escapes
	Run  int32
	Sure bool // its spelling alone shows that it is code
}

// pieces yields the parts of a word that may be a name: not a possessive, an elided article, or a
// Korean or Thai particle, none of which a space sets apart.
func pieces(text string, word markdown.Word, yield func(source.Span)) {
	span := word.Span()
	if !word.Shape.Has(markdown.HasOther) {
		yield(span)
		return
	}
	start := span.Start
	flush := func(end int) {
		if piece := strings.Trim(text[start:end], "-"); piece != "" {
			at := start + strings.Index(text[start:end], piece)
			yield(source.Span{Start: at, End: at + len(piece)})
		}
	}
	for i, r := range span.In(text) {
		if r == '\'' || r == '’' || unicode.Is(unicode.Lo, r) {
			flush(span.Start + i)
			start = span.Start + i + utf8.RuneLen(r)
		}
	}
	flush(span.End)
}

// isFragment reports whether markup cuts the word at index, as in **WS**-TOTAL.
func isFragment(doc *markdown.Document, index int) bool {
	words := doc.Words()
	joins := func(a, b int) bool {
		if a < 0 || b >= len(words) || !words[b].Shape.Has(markdown.Continues) {
			return false
		}
		// A possessive or an English suffix leaves the name whole.
		between := doc.Text[words[a].Span().End:words[b].Span().Start]
		return !strings.ContainsAny(between, "'’") && (b == index || words[b].Shape.Has(markdown.HasUpper|markdown.HasDigit) || strings.Contains(between, "_")) &&
			(doc.Runs[words[a].Run].Kind != markdown.Code || strings.ContainsAny(between, "-_")) &&
			(doc.Runs[words[b].Run].Kind != markdown.Code || strings.ContainsAny(between, "-_")) &&
			!isUnspacedScript(words[a].In(doc.Text))
	}
	return joins(index-1, index) || joins(index, index+1)
}

func isUnspacedScript(word string) bool {
	last, _ := utf8.DecodeLastRuneInString(word)
	return unicode.Is(unicode.Lo, last)
}

func isNameByte(c byte) bool { return ascii.IsAlphanumeric(c) || c == '_' || c == '-' }

func hasLower(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

// line reads the bytes of one run, and a space outside it.
type line struct {
	text string
	source.Span
}

func (l line) at(offset int) byte {
	if l.Contains(offset) {
		return l.text[offset]
	}
	return ' '
}

// skip returns the offset after the accepted bytes at offset.
func (l line) skip(offset int, accept func(byte) bool) int {
	for offset < l.End && accept(l.text[offset]) {
		offset++
	}
	return offset
}

// skipBack returns the offset of the first of the accepted bytes before offset.
func (l line) skipBack(offset int, accept func(byte) bool) int {
	for offset > l.Start && accept(l.text[offset-1]) {
		offset--
	}
	return offset
}

// letterTouches reports whether span begins or ends in the middle of a word with accents.
func (l line) letterTouches(span source.Span) bool {
	before, _ := utf8.DecodeLastRuneInString(l.text[l.Start:span.Start])
	after, _ := utf8.DecodeRuneInString(l.text[span.End:l.End])
	partOfWord := func(r rune) bool {
		return r >= utf8.RuneSelf && (unicode.IsUpper(r) || unicode.IsLower(r) || unicode.Is(unicode.Diacritic, r) && unicode.IsMark(r))
	}
	return partOfWord(before) || partOfWord(after)
}

// isSlot reports whether span is a blank to fill in: {name}, <name> or ${name:-default}.
func (l line) isSlot(span source.Span) bool {
	before, after := l.at(span.Start-1), l.at(span.End)
	return before == '{' && (after == '}' || l.at(span.Start-2) == '$') || before == '<' && after == '>'
}

// isMarked reports whether span belongs to something that only works as it is typed: an "@./path" import,
// a "#nested/tag", a "^block_id", or a [label] that is defined in another file.
func (l line) isMarked(span source.Span) bool {
	const reach = 200
	near := line{l.text, source.Span{Start: max(l.Start, span.Start-reach), End: l.End}}
	first := near.skipBack(span.Start, func(c byte) bool { return isNameByte(c) || strings.IndexByte("./~", c) >= 0 })
	return strings.IndexByte("@#^", l.at(first-1)) >= 0 || l.at(span.Start-1) == '[' && l.at(span.End) == ']'
}
