package markdown

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
)

// splitsText marks the bytes at which something other than prose can be recognised.
var splitsText = [256]bool{'[': true, '{': true, ':': true, '@': true, '.': true, '\\': true, ']': true, '<': true, '%': true, '$': true}

// skipUntil returns the offset of the next marked byte, or the end of the text.
func skipUntil(marked *[256]bool, text string, at int) int {
	for at < len(text) && !marked[text[at]] {
		at++
	}
	return at
}

// addText adds a line of text, setting apart what CommonMark calls text but is not prose.
func (b *builder) addText(span source.Span, context Context) {
	if b.elements.context().Has(InCodeElement) {
		b.addRun(Code, span, context)
		return
	}
	// Outside a link's label, what starts here may reach past emphasis that goldmark found inside it.
	limit := b.doc.Blocks[b.block].End
	if context.Has(InLink | InImage | InHTMLBlock) {
		limit = span.End
	}
	b.lineStart = span.Start
	for at := max(span.Start, b.consumed); at < span.End; at++ {
		at = skipUntil(&splitsText, b.text[:span.End], at)
		if at == span.End {
			break
		}
		kind, found := b.recognise(max(span.Start, b.consumed), at, limit, context)
		if found.Len() == 0 {
			if b.text[at] == '\\' {
				at++ // past what it escapes
			}
			continue
		}
		b.addRun(Text, source.Span{Start: span.Start, End: found.Start}, context)
		switch kind {
		case Reference:
			b.addFootnoteRef(found, context)
		case FileTagRun:
			b.addFileTag(found, context)
		default:
			b.addSiteRun(kind, found, context)
		}
		at = found.End - 1
	}
	b.addRun(Text, span, context)
}

// recognise returns the construct that the byte at offset at belongs to, within [floor, limit).
func (b *builder) recognise(floor, at, limit int, context Context) (RunKind, source.Span) {
	before, rest := b.text[floor:at], b.text[at:max(limit, at+1)]
	around := func(back, forward int) source.Span { return source.Span{Start: at - back, End: at + forward} }
	if kind, length := b.recogniseSiteSyntax(at, at+len(rest)); length > 0 {
		return kind, around(0, length)
	}
	switch rest[0] {
	case '[':
		if length := footnoteRefLength(rest); length > 0 {
			return Reference, around(0, length)
		}
		if !(context | b.elements.context()).Has(InLink | InImage) {
			return FileTagRun, around(0, fileTagLength(rest))
		}
	case ':':
		if strings.HasPrefix(rest, "://") {
			if scheme := countBack(before, ascii.IsAlphanumeric); scheme > 0 {
				return URL, around(scheme, urlLength(rest))
			}
		}
	case '.':
		if len(rest) > 1 && ascii.IsAlphanumeric(rest[1]) && strings.HasSuffix(before, "www") {
			return URL, around(len("www"), urlLength(rest))
		}
	case '@':
		if local, domain := countBack(before, isEmailByte), domainLength(rest[1:]); local > 0 && domain > 0 {
			return URL, around(local, 1+domain)
		}
	}
	return Text, source.Span{}
}

// urlLength ends a bare URL as GitHub does: closing punctuation belongs to the sentence.
func urlLength(text string) int {
	end, open := 0, 0
	for ; end < len(text); end++ {
		c := text[end]
		if c <= ' ' || strings.IndexByte("<>`\"[]", c) >= 0 || c == ')' && open == 0 || strings.HasPrefix(text[end:], "\u00a0") {
			break
		}
		switch c {
		case '(':
			open++
		case ')':
			open--
		}
	}
	return len(strings.TrimRight(text[:end], ".,:;!?*_~'"))
}

func domainLength(text string) int {
	end := 0
	for end < len(text) && (ascii.IsAlphanumeric(text[end]) || text[end] == '.' || text[end] == '-') {
		end++
	}
	domain := strings.TrimRight(text[:end], ".-")
	// "pkg@1.2" is a version.
	if dot := strings.LastIndexByte(domain, '.'); dot <= 0 || ascii.IsDigit(domain[dot+1]) {
		return 0
	}
	return len(domain)
}

func countBack(text string, accept func(byte) bool) int {
	count := 0
	for count < len(text) && accept(text[len(text)-1-count]) {
		count++
	}
	return count
}

func isEmailByte(c byte) bool { return ascii.IsAlphanumeric(c) || strings.IndexByte("._+-", c) >= 0 }
