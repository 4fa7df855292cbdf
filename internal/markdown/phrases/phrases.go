// Package phrases finds listed words and phrases in prose, in one pass however long the list.
package phrases

import (
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// List matches in any letter case and across line breaks. A hyphen and a space are the same, and
// punctuation at the end of a phrase, as in "Certainly!", must be there too.
type List struct {
	byFirstWord map[string][]string
}

var plain = strings.NewReplacer("’", "'", "-", " ")

func normalise(text string) string { return plain.Replace(spelling.Fold(text)) }

func firstWord(normalised string) string {
	if end := strings.IndexFunc(normalised, func(r rune) bool { return !isWordRune(r) }); end >= 0 {
		return normalised[:end]
	}
	return normalised
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// New prepares a list.
func New(phrases ...string) *List {
	list := &List{byFirstWord: map[string][]string{}}
	for _, phrase := range phrases {
		phrase = strings.Join(strings.Fields(normalise(phrase)), " ")
		if firstWord(phrase) != "" {
			list.byFirstWord[firstWord(phrase)] = append(list.byFirstWord[firstWord(phrase)], phrase)
		}
	}
	return list
}

// Find returns where the phrases stand among the given words of prose.
func (l *List) Find(doc *markdown.Document, words []markdown.Word) []source.Span {
	var found []source.Span
	for _, word := range words {
		start := word.Span().Start
		if word.Shape.Has(markdown.Continues) || len(found) > 0 && found[len(found)-1].End > start {
			continue
		}
		key := word.In(doc.Text)
		if word.Shape.Has(markdown.HasOther | markdown.HasHyphen | markdown.HasUnderscore) {
			key = firstWord(normalise(key))
		} else if word.Shape.Has(markdown.HasUpper) {
			key = strings.ToLower(key)
		}
		run := doc.Runs[word.Run]
		for _, phrase := range l.byFirstWord[key] {
			if span, ok := matchAt(doc, run, start, phrase); ok && run.IsProse() {
				found = append(found, span)
				break
			}
		}
	}
	return found
}

func matchAt(doc *markdown.Document, run markdown.Run, start int, phrase string) (source.Span, bool) {
	reach := source.Span{Start: start, End: min(doc.Blocks[run.Block].End, start+2*len(phrase)+32)}
	if !strings.HasPrefix(normalise(doc.Plain(reach)), phrase) {
		return source.Span{}, false
	}
	passage := doc.Passage(reach)
	// Normalising changes lengths, so the end is found by growing the passage.
	for end, next := range passage.Text + " " {
		if end > 0 && normalise(passage.Text[:end]) == phrase {
			endsInWord := strings.LastIndexFunc(phrase, isWordRune) > strings.LastIndexFunc(phrase, unicode.IsPunct)
			return passage.Origin(0, end), !endsInWord || !isWordRune(next) && next != '-' && next != '_'
		}
	}
	return source.Span{}, false
}
