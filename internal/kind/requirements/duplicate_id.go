package requirements

import "github.com/proofmark/proofmark/internal/analysis/rule"

var duplicateIDRule = &rule.Rule{
	Code:     "REQ_DUPLICATE_ID",
	Severity: rule.Error,
	Summary:  "An ID is defined twice.",
	Doc:      "The second definition, by file name and line, is reported. A table that merely lists what is defined elsewhere is not one.",
	Bad:      "# US-001: Refund",
	Good:     "# US-002: Refund",
	Run: func(pass *rule.Pass) {
		member := Membership.Of(pass)
		for _, definition := range member.Artifact.Definitions {
			if first := member.Set.Item(definition.ID); member.Set.Repeats(member.Artifact, definition) {
				pass.Report(definition.Span, definition.ID+" is already defined at "+first.In.Place(first.Start)+"; give this one an ID of its own.")
			}
		}
	},
}
