package claim

import (
	"fmt"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/claim/evidence"
)

var citationMovedRule = reporting(&rule.Rule{
	Code:      "CITATION_MOVED",
	OfHistory: true,
	Severity:  rule.Warn,
	Summary:   "The cited lines are intact, but now lie elsewhere.",
	Doc: `A citation is taken to have been true at the commit that last changed its line. The fix rewrites the numbers
as you wrote them, in a link's text too. It is not safe when the same text stands in several places and its
surroundings do not decide, when another citation on the line needs a person, or when numbers beside it may be lines
too, as in ´a.go:10 and 14´. In the example, two lines were added above the function after the page was committed.`,
	Bad:  "The limit is checked in ´src/billing.go:3-5´.",
	Good: "The limit is checked in ´src/billing.go:5-7´.",
}, evidence.Moved, describeMoved)

func describeMoved(v *evidence.Verdict) string {
	cited := fmt.Sprintf("The text cited at %s in %s", citation.Describe(v.Lines()), short(v.Commit))
	if len(v.Remedies) > 1 {
		return fmt.Sprintf("%s now stands in several places, such as %s; choose one.", cited, place(v.Remedies[0]))
	}
	return fmt.Sprintf("%s is now at %s.", cited, place(v.Remedies[0]))
}
