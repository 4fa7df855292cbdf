package section

import "github.com/proofmark/proofmark/internal/analysis/rule"

var tldrMissingRule = &rule.Rule{
	Code:     "TLDR_MISSING",
	OfWhole:  true,
	Severity: rule.Error,
	Section:  "Summary",
	Summary:  "The Summary is missing or empty.",
	Doc: `A section doc opens with ´## Summary´ (or ´## TL;DR´): one sentence on what the section achieves for
the business. Block quotes, such as a template's instructions, do not fill it.`,
	Bad:  "# 3. B200-CHECK-LIMIT\n\n## Summary",
	Good: "# 3. B200-CHECK-LIMIT\n\n## Summary\n\nRefuses a payment that is over the credit limit.",
	Run:  summaryMissing,
}

func summaryMissing(pass *rule.Pass) {
	const advice = "write one sentence on what this section achieves."
	switch found := summary(pass); {
	case found.heading == nil:
		reportMissing(pass, Settings.Of(pass.Config).Headings.SummaryNames(), "add it, and "+advice)
	case len(found.words) == 0:
		pass.Report(found.heading.Span, "Summary is empty; "+advice)
	}
}
