package requirements

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
)

const exampleStory = "# US-002: Refund\n\nAs a clerk I want to refund a payment"

var storyIncompleteRule = &rule.Rule{
	Code:     "REQ_STORY_INCOMPLETE",
	Severity: rule.Warn,
	Summary:  "A story lacks its role, want or benefit, its acceptance criteria, or an edge or error case.",
	Doc:      "English and Vietnamese are built in; ´requirements.words´ and ´requirements.headings´ add other languages.",
	Bad:      exampleStory + ".",
	Good:     exampleStory + ", so that mistakes are undone.\n\n## Acceptance criteria\n\n- A second refund is refused with an error.",
	Run: func(pass *rule.Pass) {
		member := Membership.Of(pass)
		for _, item := range member.Set.ItemsOf(member.Artifact) {
			if item.Type != reqset.Story {
				continue
			}
			var lacking []string
			parts := member.Set.PartsOf(item)
			for i, has := range []bool{parts.Role, parts.Want, parts.Benefit, parts.Acceptance, parts.ErrorCase} {
				if !has {
					lacking = append(lacking, []string{`role ("as a")`, `want ("I want")`, `benefit ("so that")`, "acceptance criteria", "edge or error case"}[i])
				}
			}
			if lacking != nil {
				pass.Report(item.Span, item.ID+" has no "+strings.Join(lacking, ", no ")+".")
			}
		}
	},
}
