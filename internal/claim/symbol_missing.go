package claim

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/evidence"
)

var citationSymbolMissingRule = reporting(&rule.Rule{
	Code:     "CITATION_SYMBOL_MISSING",
	Severity: rule.Error,
	Summary:  "A cited symbol is not in the cited file.",
	Doc:      "Each part of ´file::Type.method´ must stand in the file as a whole word. The quick fixes offer like names.",
	Bad:      "See ´src/billing.go::checkLimits´.",
	Good:     "See ´src/billing.go::checkLimit´.",
}, evidence.SymbolMissing, func(v *evidence.Verdict) string {
	problem := rule.Excerpt(v.Symbol) + " is not in " + v.Name
	if v.AsWritten {
		problem += " at " + short(v.Commit)
	}
	if v.Remedies != nil {
		return problem + "; did you mean " + v.Remedies[0].Symbol + "?"
	}
	return problem + "."
})
