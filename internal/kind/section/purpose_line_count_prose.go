package section

import "github.com/proofmark/proofmark/internal/analysis/rule"

var purposeLineCountProseRule = &rule.Rule{
	Code:     "PURPOSE_LINE_COUNT_PROSE",
	Severity: rule.Error,
	Section:  "Purpose",
	Summary:  "The Purpose reports a size or a place in the source.",
	Doc: `"120 lines", "line 88" and "two ´CALL´ statements" tell a reader nothing about the business, and go stale.
Put line ranges in a footnote. Lines of an order, a report or a screen are not reported.`,
	Bad:  "## Purpose\n\nThe limit is checked in lines 120–148.",
	Good: "## Purpose\n\nThe limit is checked for each order line.",
	Run:  purposeLineCountProse,
}

func purposeLineCountProse(pass *rule.Pass) {
	heading := purpose(pass).heading
	if heading == nil {
		return
	}
	for _, span := range countPhrases(pass.Doc, heading) {
		pass.Report(span, "Purpose describes the source ("+rule.Quote(pass.Doc.Plain(span))+"); drop the count, and cite lines in a footnote.")
	}
}
