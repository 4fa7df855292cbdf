package review

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Quotes finds quotations in a document. It belongs to one goroutine.
type Quotes struct {
	Doc *markdown.Document

	passage *markdown.Passage
}

var typography = lazy.Regexp(`["“”]|['‘’]|[-–—]`)

// Find returns where a quotation first stands: as typed, or as a reader sees it, whatever its line breaks,
// markup and style of quotation marks.
func (q *Quotes) Find(quote string) (source.Span, bool) {
	quote = strings.TrimSpace(quote)
	if quote == "" {
		return source.Span{}, false
	}
	if at := strings.Index(q.Doc.Text, quote); at >= 0 {
		return source.Span{Start: at, End: at + len(quote)}, true
	}
	if match := find(q.Doc.Text, quote); match != nil {
		return source.Span{Start: match[0], End: match[1]}, true
	}
	if q.passage == nil {
		q.passage = new(q.Doc.Passage(source.Span{End: len(q.Doc.Text)}))
	}
	forms := []string{quote, strings.Trim(quote, `"“”…. `), q.withoutLayout(quote)}
	if marked, err := markdown.Parse(quote); err == nil {
		forms = append(forms, marked.Plain(source.Span{End: len(quote)}))
	}
	for _, form := range forms {
		if match := find(q.passage.Text, form); match != nil {
			return q.Doc.Widen(q.passage.Origin(match[0], match[1])), true
		}
	}
	return source.Span{}, false
}

var bracketed = lazy.Regexp(`\[[^\[\]]+\]`)

// withoutLayout removes the bullets, bars and footnote markers that a review packet's layout adds to the text.
func (q *Quotes) withoutLayout(quote string) string {
	return bracketed().ReplaceAllStringFunc(strings.NewReplacer("•", " ", "│", " ").Replace(quote), func(marker string) string {
		label := markdown.NewLabel(marker[1 : len(marker)-1])
		if slices.ContainsFunc(q.Doc.FootnoteRefs, func(ref markdown.FootnoteRef) bool { return ref.Label == label }) {
			return ""
		}
		return marker
	})
}

func find(text, quote string) []int {
	for _, form := range slices.Compact([]string{norm.NFC.String(quote), norm.NFD.String(quote)}) {
		// Searching for the longest word rules out most missing quotes without compiling a pattern.
		words := strings.Fields(typography().ReplaceAllString(form, " "))
		if len(words) == 0 || !strings.Contains(text, slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })) {
			continue
		}
		pattern := typography().ReplaceAllStringFunc(regexp.QuoteMeta(strings.Join(strings.Fields(form), " ")), func(mark string) string {
			for _, class := range []string{`"“”`, `'‘’`} {
				if strings.Contains(class, mark) {
					return "[" + class + "]"
				}
			}
			return "[-–—]"
		})
		// A quote too long to compile counts as not found.
		if compiled, err := regexp.Compile(strings.ReplaceAll(pattern, " ", `[\s\x{a0}]+`)); err == nil {
			if match := compiled.FindStringIndex(text); match != nil {
				return match
			}
		}
	}
	return nil
}
