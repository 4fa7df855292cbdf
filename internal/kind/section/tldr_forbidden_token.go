package section

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

var tldrForbiddenTokenRule = &rule.Rule{
	Code:     "TLDR_FORBIDDEN_TOKEN",
	Severity: rule.Error,
	Section:  "Summary",
	Summary:  "The Summary uses COBOL jargon, or counts lines or verbs.",
	Doc: `The Summary is for a reader who knows no COBOL. ´PERFORM´, ´EVALUATE´, ´WORKING-STORAGE´, ´GO TO´ and
´DECLARATIVES´ are reported with or without backticks, as are phrases like "120 lines". The English words
"perform", "evaluate" and "go to" are fine.`,
	Bad:  "## Summary\n\nUses ´EVALUATE´ to refuse a payment that is over the credit limit.",
	Good: "## Summary\n\nRefuses a payment that is over the credit limit.",
	Run:  summaryForbiddenToken,
}

func summaryForbiddenToken(pass *rule.Pass) {
	doc, heading := pass.Doc, summary(pass).heading
	if heading == nil {
		return
	}
	counts := countPhrases(doc, heading)
	for _, span := range counts {
		pass.Report(span, "Summary describes the source ("+rule.Quote(doc.Plain(span))+"); say what the section achieves.")
	}
	eachProseWord(doc, heading, func(p phrase) {
		span, ok := jargon(p)
		if !ok {
			return
		}
		_, counted := slices.BinarySearchFunc(counts, span, func(count, span source.Span) int {
			if count.Contains(span.Start) {
				return 0
			}
			return count.Start - span.Start
		})
		if !counted {
			pass.Report(span, "Summary uses the COBOL term "+doc.Plain(span)+"; say it in business terms.")
		}
	})
}

func jargon(p phrase) (source.Span, bool) {
	word, next := p.word(0), p.word(1)
	// In backticks it is COBOL in any letter case.
	if p.doc.Runs[p.words[p.at].Run].Kind == markdown.Code {
		word, next = strings.ToUpper(word), strings.ToUpper(next)
	}
	switch strings.TrimSuffix(word, "s") {
	case "PERFORM", "EVALUATE", "DECLARATIVES":
		return p.span(0, 0), true
	case "GO":
		if strings.TrimSuffix(next, "s") == "TO" {
			return p.span(0, 1), true
		}
	}
	return p.span(0, 0), strings.EqualFold(word, "WORKING-STORAGE")
}
