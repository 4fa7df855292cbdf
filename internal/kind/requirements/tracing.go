package requirements

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
)

var orphanRule = &rule.Rule{
	Code:     "REQ_ORPHAN",
	Severity: rule.Warn,
	Summary:  "A requirement has no story, a story no requirement, or a test no story.",
	Doc:      "Either one may name the other, or a row of the matrix both. Of a BRD with features, each feature needs a story.",
	Bad:      "# US-002: Refund",
	Good:     "# US-002: Refund\n\nImplements BR-001.",
	Run: func(pass *rule.Pass) {
		member := Membership.Of(pass)
		for _, item := range member.Set.ItemsOf(member.Artifact) {
			switch {
			case item.NeedsStory() && !item.LinksTo(reqset.Story):
				pass.Report(item.Span, "No story implements "+item.ID+"; name it in one, or in the matrix.")
			case item.Type == reqset.Story && !item.LinksTo(reqset.BRD):
				pass.Report(item.Span, item.ID+" implements no requirement; name one here, or in the matrix.")
			case item.Type == reqset.Tests && !item.LinksTo(reqset.Story):
				pass.Report(item.Span, item.ID+" tests no story; name one here, or in the matrix.")
			}
		}
	},
}

var untestedRule = &rule.Rule{
	Code:     "REQ_UNTESTED",
	Severity: rule.Warn,
	Summary:  "A story has no test.",
	Doc:      "Only a test that exists counts. The rule is silent until the set has test cases or a matrix.",
	Bad:      "# US-002: Refund",
	Good:     "# US-002: Refund\n\nTested by TC-001.",
	Run: func(pass *rule.Pass) {
		member := Membership.Of(pass)
		for _, item := range member.Set.ItemsOf(member.Artifact) {
			if item.Type == reqset.Story && member.Set.ExpectsTests() && !item.LinksTo(reqset.Tests) {
				pass.Report(item.Span, "No test case covers "+item.ID+"; write one that names it.")
			}
		}
	},
}
