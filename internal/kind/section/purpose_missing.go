package section

import "github.com/proofmark/proofmark/internal/analysis/rule"

var purposeMissingRule = &rule.Rule{
	Code:     "PURPOSE_MISSING",
	OfWhole:  true,
	Severity: rule.Error,
	Section:  "Purpose",
	Summary:  "There is no Purpose heading.",
	Doc:      "´## Purpose´ explains the business concern that the section addresses. ´section.headings´ adds names in other languages.",
	Bad:      "# 3. B200-CHECK-LIMIT",
	Good:     "# 3. B200-CHECK-LIMIT\n\n## Purpose\n\nEvery card payment is compared with the credit limit.",
	Run:      purposeMissing,
}

func purposeMissing(pass *rule.Pass) {
	if purpose(pass).heading == nil {
		reportMissing(pass, Settings.Of(pass.Config).Headings.PurposeNames(), "add it, and explain why this section exists.")
	}
}
