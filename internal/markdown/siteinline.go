package markdown

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// recogniseSiteSyntax returns the kind and length of what a site generator reads at an offset of a
// line of text, up to limit. The length is 0 if that is ordinary text.
func (b *builder) recogniseSiteSyntax(at, limit int) (RunKind, int) {
	rest := b.state.text[at:limit]
	through := func(scan scanner) int { return b.state.ahead.length(at, limit, scan) }
	switch rest[0] {
	case '{':
		if strings.HasPrefix(rest, "{/*") {
			return Markup, through(scanExpression)
		}
		return Placeholder, b.bracedLength(rest, through)
	case '<':
		return b.recogniseTag(at, rest, through)
	case '[':
		return Placeholder, wikiLinkLength(rest)
	case ']':
		return Placeholder, through(scanLinkTarget)
	case '\\':
		return Math, inlineFormulaLength(rest, through)
	case '%':
		if strings.HasPrefix(rest, "%%") {
			return Markup, through(withoutCode(between("%%", "%%")))
		}
	case '$':
		if b.afterBreak && at == b.lineStart && shellPrompt().MatchString(rest[:min(len(rest), 3)]) {
			if line := restOfLine(b.state.text[:limit], at); !strings.Contains(line.In(b.text), "`") {
				return Placeholder, line.Len()
			}
		}
	}
	return Text, 0
}

var shellPrompt = lazy.Regexp(`^\$ [A-Za-z./~_]`)

// withoutCode rejects a match that contains a backtick, since its closer may be inside a code span.
func withoutCode(scan scanner) scanner {
	return func(text string) (int, bool) {
		read, found := scan(text)
		return read, found && !strings.Contains(text[:read], "`")
	}
}

var (
	// bracedStart matches a template's variable, a list of attributes, an include and CriticMarkup.
	bracedStart = lazy.Regexp(`^\{(?:\{|:|!| ?[.#][A-Za-z_]| ?[\w-]+=|\+\+|--|~~|==|>>)`)
	mystRole    = lazy.Regexp("^\\{[\\w:+-]+\\}`")
)

func (b *builder) bracedLength(text string, through func(scanner) int) int {
	if scan := templateTagScanner(text); scan != nil {
		return through(scan)
	}
	head := text[:min(len(text), 60)]
	switch {
	case b.doc.Dialect == MDX:
		return through(scanExpression)
	case mystRole().MatchString(head):
		return strings.IndexByte(head, '`')
	case bracedStart().MatchString(head):
		return through(withoutCode(scanBraces))
	}
	return 0
}

// scanBraces reads through the matching brace. Unlike scanExpression, it does not skip quoted strings.
func scanBraces(text string) (int, bool) { return scanPair(text, '{', '}') }

func scanPair(text string, opener, closer byte) (int, bool) {
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case opener:
			depth++
		case closer:
			depth--
		}
		if depth == 0 {
			return at + 1, true
		}
	}
	return len(text), false
}

// recogniseTag finds the tags that are not HTML to CommonMark: those of JSX, Vue, prompts and ERB.
func (b *builder) recogniseTag(at int, text string, through func(scanner) int) (RunKind, int) {
	if strings.HasPrefix(text, "<%") {
		return Placeholder, through(withoutCode(between("<%", "%>")))
	}
	name, isEnd, ok := tagName(text)
	if !ok {
		return Text, 0
	}
	length := through(scanTag)
	// "<user_id>" is a blank to fill in, and "a <b_c or d> e" a comparison.
	isTag := b.doc.Dialect == MDX || isEnd || strings.Contains(text[:length], "=") || strings.HasSuffix(text[:length], "/>") ||
		b.state.endTagAfter(name, at) >= 0
	if !isTag {
		return Text, 0
	}
	return Markup, length
}

// wikiLinkLength finds [[Page]], but not a footnote marker or a citation in brackets.
func wikiLinkLength(text string) int {
	if !strings.HasPrefix(text, "[[") || footnoteRefLength(text[1:]) > 0 || fileTagLength(text[1:]) > 0 {
		return 0
	}
	end := 2 + strings.IndexAny(text[2:], "[]`<\r\n")
	if end <= 2 || !strings.HasPrefix(text[end:], "]]") || endsWithLines().MatchString(text[:end]) {
		return 0
	}
	return end + len("]]")
}

var endsWithLines = lazy.Regexp(`\.\w+:\d+(?:-\d+)?$`)

// referenceLabel matches a label that is a name from code. Other labels stay text, since "[P][US1]" is two tags.
var referenceLabel = lazy.Regexp(`^\]\[[A-Za-z_][\w-]*[._][\w.-]*\]`)

// scanLinkTarget reads from the "]" of a link that only its site can resolve: one whose label is defined
// elsewhere, as mkdocstrings' are, or whose address holds a template's tag.
func scanLinkTarget(text string) (int, bool) {
	switch {
	case strings.HasPrefix(text, "]["):
		length := len(referenceLabel().FindString(text[:min(len(text), 300)]))
		return length, length > 0
	case strings.HasPrefix(text, "]("):
		read, found := scanPair(text[1:], '(', ')')
		address := text[1 : 1+read]
		return 1 + read, found && (strings.Contains(address, "{{") || strings.Contains(address, "{%"))
	}
	return 0, false
}

// addSiteRun adds a run of site syntax, and notes it if it is a comment or a tag.
func (b *builder) addSiteRun(kind RunKind, span source.Span, context Context) {
	text := span.In(b.text)
	isTag := len(text) > 1 && text[0] == '<' && (text[1] == '/' || ascii.IsAlphanumeric(text[1]))
	if kind == Markup && (isTag || IsComment(text)) {
		b.addMarkup(span, context)
	} else {
		b.addRun(kind, span, context)
	}
}

// addInlineTag adds what goldmark took for HTML. A JSX tag may go on, past a ">" in one of its expressions.
func (b *builder) addInlineTag(span source.Span, context Context) {
	if strings.Contains(span.In(b.text), "={") {
		span.End = max(span.End, span.Start+b.state.ahead.length(span.Start, b.doc.Blocks[b.block].End, scanTag))
	}
	b.addMarkup(span, context)
}
