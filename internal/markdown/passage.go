package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Passage is part of a document as a reader sees it: no markup, no footnote markers, escapes and
// entities resolved, and one space for each stretch of white space. Match phrases against it.
type Passage struct {
	Text    string
	origins []source.Span // of each byte of Text
}

// Passage flattens what is inside span.
func (d *Document) Passage(span source.Span) Passage { return d.flatten(d.RunsIn(span), span, true) }

// Origin returns where the bytes [start, end) of the passage come from. The range must not be empty.
func (p Passage) Origin(start, end int) source.Span { return p.origins[start].To(p.origins[end-1]) }

// Plain returns the text of the passage inside span.
func (d *Document) Plain(span source.Span) string {
	runs := d.RunsIn(span)
	if len(runs) == 1 && runs[0].Kind == Text && span.Covers(runs[0].Span) && isPlainASCII(runs[0].In(d.Text)) {
		return strings.TrimSpace(runs[0].In(d.Text))
	}
	return d.flatten(runs, span, false).Text
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || c == '\\' || c == '&' || c == ' ' && i > 0 && text[i-1] == ' ' {
			return false
		}
	}
	return true
}

func (d *Document) flatten(runs []Run, span source.Span, withOrigins bool) Passage {
	var (
		room    = min(span.Len(), 512)
		text    = make([]byte, 0, room)
		origins []source.Span
		spaced  bool
	)
	if withOrigins {
		origins = make([]source.Span, 0, room)
	}
	add := func(r rune, origin source.Span) {
		for text = utf8.AppendRune(text, r); withOrigins && len(origins) < len(text); {
			origins = append(origins, origin)
		}
	}
	for _, run := range runs {
		spaced = spaced || run.Context.Has(AfterBreak)
		if run.Kind == Markup || run.Kind == Reference || run.Kind == FileTagRun || run.Context.Has(InImage) {
			continue
		}
		for at := max(run.Start, span.Start); at < min(run.End, span.End); {
			r, size := decodeCharacter(d.Text[at:run.End], run)
			origin := source.Span{Start: at, End: at + size}
			at += size
			if unicode.IsSpace(r) {
				spaced = true
				continue
			}
			if spaced && len(text) > 0 {
				add(' ', source.At(origin.Start))
			}
			spaced = false
			add(r, origin)
		}
	}
	return Passage{string(text), origins}
}

// decodeCharacter returns the character that a run's text begins with, be it an escape or an entity.
func decodeCharacter(text string, run Run) (rune, int) {
	if c := text[0]; c < utf8.RuneSelf && c != '\\' && c != '&' {
		return rune(c), 1
	}
	literal := run.Kind != Text && !run.Context.Has(InCodeElement)
	switch {
	case run.Context.Has(InTable) && strings.HasPrefix(text, `\|`): // even in code
		return '|', 2
	case literal:
	case text[0] == '\\' && len(text) > 1 && isASCIIPunctuation(text[1]) && !run.Context.Has(InHTMLBlock):
		return rune(text[1]), 2
	case text[0] == '&':
		if end := strings.IndexByte(text[:min(len(text), 33)], ';'); end > 1 {
			if decoded := html.UnescapeString(text[:end+1]); utf8.RuneCountInString(decoded) == 1 {
				r, _ := utf8.DecodeRuneInString(decoded)
				return r, end + 1
			}
		}
	}
	return utf8.DecodeRuneInString(text)
}

func isASCIIPunctuation(c byte) bool { return '!' <= c && c <= '~' && !ascii.IsAlphanumeric(c) }
