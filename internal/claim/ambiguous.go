package claim

import (
	"fmt"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/evidence"
)

var citationAmbiguousRule = reporting(&rule.Rule{
	Code:       "CITATION_AMBIGUOUS",
	Severity:   rule.Info,
	LivingOnly: true,
	Summary:    "Several files fit a citation, so it was not checked.",
	Doc:        "Naming one of them by a longer path anywhere in the document settles it. There is a quick fix for each candidate.",
	Bad:        "The server starts in ´main.go:3´.",
	Good:       "The server starts in ´server/main.go:3´.",
}, evidence.Ambiguous, func(v *evidence.Verdict) string {
	return fmt.Sprintf("%s fits %d files, such as %s and %s; give more of its path.",
		rule.Excerpt(v.Path), len(v.Remedies), v.Remedies[0].Name, v.Remedies[len(v.Remedies)-1].Name)
})
