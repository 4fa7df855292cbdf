package requirements

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
)

var driftRule = &rule.Rule{
	Code:       "REQ_DRIFT",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "Source that a requirement cites has changed or gone since the last ´autoreview´.",
	Doc:        "It needs no git: each run records a hash of the cited lines. In the example, line 1 was edited after that run.",
	Bad:        "# US-002: Refund\n\nSource: ´refund.go:1´",
	Good:       "# US-002: Refund\n\nSource: ´refund.go:2´",
	Run: func(pass *rule.Pass) {
		member, citations := Membership.Of(pass), claim.Citations.Of(pass)
		for i := 0; member.Snapshot != nil && i < len(citations); i++ {
			v := &citations[i]
			drift, _, _ := member.Snapshot.Compare(member.Artifact, v)
			switch drift {
			case reqset.Changed:
				pass.Report(v.Span, v.Name+" has changed at "+citation.Describe(v.Lines())+" since the last autoreview; check that the requirement still holds.")
			case reqset.Gone:
				pass.Report(v.Span, v.Name+" no longer has "+citation.Describe(v.Lines())+"; check that the requirement still holds.")
			}
		}
	},
}
