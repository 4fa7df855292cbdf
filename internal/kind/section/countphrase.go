package section

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// phrase reads the words of a section around one of them.
type phrase struct {
	doc   *markdown.Document
	words []markdown.Word
	at    int
}

// word returns the word at a distance from the current one, as typed, or "" when anything but white
// space and emphasis lies between the two.
func (p phrase) word(distance int) string {
	target := p.at + distance
	if target < 0 || target >= len(p.words) {
		return ""
	}
	for i := min(p.at, target); i < max(p.at, target); i++ {
		if !p.adjoins(i) {
			return ""
		}
	}
	return p.words[target].In(p.doc.Text)
}

func (p phrase) lower(distance int) string { return strings.ToLower(p.word(distance)) }

func (p phrase) gapAfter(i int) string {
	return p.doc.Text[p.words[i].Span().End:p.words[i+1].Span().Start]
}

func (p phrase) adjoins(i int) bool {
	return p.doc.Runs[p.words[i].Run].Block == p.doc.Runs[p.words[i+1].Run].Block &&
		strings.Trim(strings.ReplaceAll(p.gapAfter(i), "&nbsp;", ""), " \t\r\n\u00a0\u202f*_`>") == ""
}

// span covers the words from one distance to another, with the backticks of a phrase that is only partly code.
func (p phrase) span(from, to int) source.Span {
	first, last := p.words[p.at+from], p.words[p.at+to]
	if first.Run == last.Run {
		return first.Span().To(last.Span())
	}
	return p.doc.Widen(first.Span().To(last.Span()))
}

// joinedBy reports whether one of the marks, and nothing else, follows the word at a distance, and then a number.
func (p phrase) joinedBy(distance int, marks ...string) bool {
	i := p.at + distance
	return i >= 0 && i+1 < len(p.words) && slices.Contains(marks, strings.Trim(p.gapAfter(i), " \u00a0")) &&
		lineNumber().MatchString(p.words[i].In(p.doc.Text)) && lineNumber().MatchString(p.words[i+1].In(p.doc.Text))
}

// eachProseWord visits the words of a section's prose, and of the code spans in it.
func eachProseWord(doc *markdown.Document, heading *markdown.Heading, visit func(phrase)) {
	words := doc.WordsIn(heading.Body)
	for i, word := range words {
		if doc.Runs[word.Run].Context.IsProse() {
			visit(phrase{doc, words, i})
		}
	}
}

// countPhrases returns what reports a size or a place in the source: "120 lines", "line 88", "3 PERFORMs".
func countPhrases(doc *markdown.Document, heading *markdown.Heading) []source.Span {
	var found []source.Span
	eachProseWord(doc, heading, func(p phrase) {
		word := p.words[p.at]
		text, isText := word.In(doc.Text), doc.Runs[word.Run].Kind == markdown.Text
		var span source.Span
		switch {
		case isText && len(text) <= len("lines") && (strings.EqualFold(text, "line") || strings.EqualFold(text, "lines")):
			span = placeInSource(p)
			if span.Len() == 0 {
				span = sizeInLines(p)
			}
		case isText && word.Shape.Has(markdown.HasDigit) && word.Shape.Has(markdown.HasHyphen) && sizeAdjective().MatchString(text):
			if codeNouns[p.lower(1)] {
				span = p.span(0, 0)
			}
		case word.Shape.Has(markdown.HasInnerUpper):
			span = verbCount(p)
		}
		if span.Len() > 0 && (len(found) == 0 || found[len(found)-1].End <= span.Start) {
			found = append(found, span)
		}
	})
	return found
}

var (
	lineNumber    = lazy.Regexp(`^L?\d+(?:-L?\d+)?$`)
	sizeAdjective = lazy.Regexp(`^\d+-line$`)

	numberWords = spelling.Set(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand dozen`)
	codeWords    = spelling.Set(`code source cobol executable`)
	codeNouns    = spelling.Set(`section paragraph routine program copybook block chunk procedure module subroutine loop`)
	sizeVerbs    = spelling.Set(`span spans spanning occupies occupy covers`)
	holdingVerbs = spelling.Set(`has have holds hold contains contain allows allow`)
	// Things other than source that have lines.
	documents = spelling.Set(`address bill credit detail display footer form header heading invoice letter message order
		output page print product receipt report screen statement terminal text total transaction`)
	outputVerbs = spelling.Set(`print prints printed printing write writes written writing display displays displayed show
		shows shown skip skips emit emits`)
	statementVerbs = spelling.Set(`PERFORM CALL EVALUATE GO GOTO IF MOVE COMPUTE READ WRITE REWRITE DISPLAY EXEC`)
	statementNouns = spelling.Set(`statement statements verb verbs clause clauses block blocks loop loops`)
)

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func isNumberWord(word string) bool {
	tens, ones, compound := strings.Cut(word, "-")
	return numberWords[tens] && (!compound || numberWords[ones])
}

// numberBefore returns the distance at which the number that ends at distance last begins.
func numberBefore(p phrase, last int) (first int, ok bool) {
	first = last
	switch word := p.lower(last); {
	case isDigits(word):
		for p.joinedBy(first-1, ",", ".") && len(p.gapAfter(p.at+first-1)) == 1 {
			first--
		}
	case isNumberWord(word):
		for first > last-4 && isNumberWord(p.lower(first-1)) {
			first--
		}
	default:
		return 0, false
	}
	return first, true
}

// aboutOtherLines reports whether the words after a phrase give it to a report, a screen or an order.
func aboutOtherLines(p phrase) bool {
	switch p.lower(1) {
	case "per", "item", "items", "each":
		return true
	case "of", "on", "in", "to", "for":
		return p.lower(2) == "each" || p.lower(2) == "every" || p.lower(2) == "business" ||
			documents[p.lower(2)] || documents[p.lower(3)] || documents[p.lower(4)] && !codeNouns[p.lower(3)]
	}
	return false
}

// heldByDocument reports whether the number at p follows words like "an order has up to".
func heldByDocument(p phrase) bool {
	for verb := -1; verb >= -4; verb-- {
		if holdingVerbs[p.lower(verb)] {
			subject := p.lower(verb - 1)
			if subject == "can" || subject == "may" {
				subject = p.lower(verb - 2)
			}
			return documents[subject] || documents[strings.TrimSuffix(subject, "s")]
		}
	}
	return false
}

// placeInSource reads "line 88", "lines 10–20" and "lines 10 to 20".
func placeInSource(p phrase) source.Span {
	if !lineNumber().MatchString(p.word(1)) || documents[p.lower(-1)] {
		return source.Span{}
	}
	last := 1
	switch link := p.lower(2); {
	case p.joinedBy(1, "–", "—", "-", ".."):
		last = 2
	case (link == "to" || link == "through" || link == "and") && lineNumber().MatchString(p.word(3)):
		last = 3
	}
	if aboutOtherLines(phrase{p.doc, p.words, p.at + last}) {
		return source.Span{}
	}
	return p.span(0, last)
}

// sizeInLines reads "120 lines" and "forty lines of code".
func sizeInLines(p phrase) source.Span {
	number, last := -1, 0
	if codeWords[p.lower(-1)] {
		number = -2
	}
	if p.lower(1) == "of" && codeWords[p.lower(2)] {
		for last = 2; last < 4 && codeWords[p.lower(last+1)]; {
			last++
		}
	}
	first, ok := numberBefore(p, number)
	if !ok {
		return source.Span{}
	}
	if number == -1 && last == 0 {
		lead := phrase{p.doc, p.words, p.at + first}
		spelt := !isDigits(p.word(-1))
		if aboutOtherLines(p) || outputVerbs[lead.lower(-1)] || outputVerbs[lead.lower(-3)] || heldByDocument(lead) ||
			spelt && !sizeVerbs[lead.lower(-1)] && !sizeVerbs[lead.lower(-2)] && p.lower(1) != "long" {
			return source.Span{}
		}
	}
	return p.span(first, last)
}

// verbCount reads "3 PERFORMs" and "two `CALL` statements".
func verbCount(p phrase) source.Span {
	verb, plural := strings.CutSuffix(p.words[p.at].In(p.doc.Text), "s")
	if !statementVerbs[verb] {
		return source.Span{}
	}
	first, ok := numberBefore(p, -1)
	if !ok {
		return source.Span{}
	}
	last := 0
	if next := p.word(1); verb == "GO" && strings.TrimSuffix(next, "s") == "TO" || verb == "EXEC" && (next == "SQL" || next == "CICS") {
		last, plural = 1, next == "TOs"
	} else if verb == "GO" {
		return source.Span{}
	}
	if p.word(last+1) == "s" || statementNouns[p.lower(last+1)] {
		return p.span(first, last+1)
	}
	// "Level 88 READ flag" counts nothing.
	if plural || isDigits(p.word(-1)) && (verb == "PERFORM" || verb == "CALL" || verb == "EVALUATE" || verb == "GO") {
		return p.span(first, last)
	}
	return source.Span{}
}
