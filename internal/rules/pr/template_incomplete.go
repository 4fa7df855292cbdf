package pr

import (
	"fmt"
	"slices"

	"github.com/proofmark/proofmark/internal/pullrequest"
	"github.com/proofmark/proofmark/internal/rule"
)

func init() {
	register(&rule.Rule{
		Code:     "PR_TEMPLATE_INCOMPLETE",
		Severity: rule.Warn,
		Group:    rule.StructureGroup,
		Summary:  "A heading or checklist item of the repository's PR template is missing.",
		Doc: `The template is ´pull_request_template.md´, or a folder of that name, in ´.github´, the root or ´docs´. Parts that it calls
optional, or tells authors to delete, may go. The ´typo´ tier needs only the checklist. In the example the template has one item.`,
		Bad:  "Retries now back off.",
		Good: "Retries now back off.\n\n## Checklist\n\n- [x] I ran the tests",
		Skips: func(s *rule.Subject) string {
			return unless(s.Request.Template != nil, "the repository has no PR template")
		},
		Run: templateIncomplete,
	})
}

func templateIncomplete(pass *rule.Pass) {
	template, parts := pass.Request.Template, pullrequest.PartsOf(pass.Doc)
	for _, part := range template.Missing(parts) {
		if part.IsHeading && !pass.Request.Tier.AtLeast(pullrequest.Simple) {
			continue
		}
		what, place := "checklist item", pass.Doc.TitleSpan()
		if part.IsHeading {
			what = "heading"
		} else if i := slices.IndexFunc(parts, func(own pullrequest.Part) bool { return own.IsHeading && own.Key == part.Under }); i >= 0 {
			place = parts[i].Span
		}
		pass.Report(place, fmt.Sprintf("The %s %s of %s is missing.", what, rule.Quote(part.Text), template.Name))
	}
}
