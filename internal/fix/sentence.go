package fix

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/lazy"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/source"
)

// InPlainSentence reports whether span is [Judge.InPlainText], and in a sentence rather than in code or data that lacks a fence.
func (j *Judge) InPlainSentence(span source.Span) bool {
	if !j.InPlainText(span) {
		return false
	}
	s := j.survey(span.Start)
	block := &j.Doc.Blocks[s.index]
	if s.isProse == nil {
		s.isProse = map[int]bool{}
		s.sentences = j.Doc.Sentences(block.Span, func(markdown.Context) bool { return true })
	}
	sentence := containing(s.sentences, span.Start)
	if sentence.Len() == 0 {
		return false
	}
	if _, known := s.isProse[sentence.Start]; !known {
		hasSymbol := sort.SearchInts(s.symbols, sentence.Start) < sort.SearchInts(s.symbols, sentence.End)
		s.isProse[sentence.Start] = !hasSymbol && readsAsProse(j.Doc, s.index, sentence)
	}
	return s.isProse[sentence.Start]
}

// metadataLine is what MkDocs, Pelican and MultiMarkdown read at the top of a page.
var metadataLine = lazy.Regexp(`^[\w-]+: `)

// readsAsProse lets a list's item or a table's cell be a mere phrase. A paragraph must begin or end like a sentence.
func readsAsProse(doc *markdown.Document, index int, sentence source.Span) bool {
	block, text := &doc.Blocks[index], sentence.In(doc.Text)
	switch {
	case index == 0 && doc.BodyStart <= len("\uFEFF") && metadataLine.MatchString(block.In(doc.Text)):
		return false
	case strings.HasSuffix(text, ";") && strings.Contains(text, "("):
		return false
	case block.Kind == markdown.TableCell, block.Parent >= 0 && block.Parent == index-1 && doc.Blocks[block.Parent].Kind == markdown.ListItem:
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(withoutTrailingMarkers(doc, sentence), `"')]”’ `))
	return strings.ContainsRune(".!?。！？．।؟", last) || beginsWithWord(text)
}

// withoutTrailingMarkers returns a sentence's text up to the footnote markers and file tags at its end.
func withoutTrailingMarkers(doc *markdown.Document, sentence source.Span) string {
	runs := doc.RunsIn(sentence)
	for i := len(runs) - 1; i > 0 && (runs[i].Kind == markdown.Reference || runs[i].Kind == markdown.FileTagRun); i-- {
		sentence.End = runs[i].Start
	}
	return sentence.In(doc.Text)
}

// beginsWithWord reports whether text opens as no line of code does: with a capitalised word, or a letter outside ASCII.
func beginsWithWord(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !unicode.IsLetter(r) || r == ' ' || r == '(' })
	first, size := utf8.DecodeRuneInString(text)
	if first >= utf8.RuneSelf && unicode.IsLetter(first) {
		return true
	}
	rest := strings.TrimLeftFunc(text[size:], unicode.IsLower)
	return unicode.IsUpper(first) && strings.IndexAny(rest, " :,*'’") == 0
}
