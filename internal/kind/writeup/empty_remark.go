package writeups

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
)

var emptyRemarkRule = &rule.Rule{
	Code:     "REVIEW_EMPTY_REMARK",
	Severity: rule.Warn,
	Summary:  "A remark has a severity and no text.",
	Doc:      "A callout's text goes on its own line or the next, behind ´>´ with no blank line between.",
	Bad:      exampleDiff + "> [!MAJOR]\n\nThe loop never backs off.",
	Good:     exampleDiff + "> [!MAJOR]\n> The loop never backs off.",
	Run: func(pass *rule.Pass) {
		for _, remark := range Review.Of(pass).Remarks {
			if strings.Trim(remark.Body.In(pass.Doc.Text), " \t\r\n\u00a0>") == "" {
				pass.Report(remark.Marker, "This remark says nothing; write it, or remove it.")
			}
		}
	},
}
