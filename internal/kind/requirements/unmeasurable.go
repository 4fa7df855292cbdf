package requirements

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

const exampleHeading = "## Non-functional requirements\n\n"

var unmeasurableRule = &rule.Rule{
	Code:     "REQ_UNMEASURABLE",
	Severity: rule.Warn,
	Summary:  "A non-functional requirement has no threshold.",
	Doc: `Each ´NFR-´ item needs a number. So does an item under a non-functional heading that speaks of speed, load or availability;
one that is simply true or false, like "passwords are hashed", does not.`,
	Bad:  exampleHeading + "- The response time is short.",
	Good: exampleHeading + "- The response time is under 2 s for 95% of requests.",
	Run:  unmeasurable,
}

var numbering = lazy.Regexp(`^\d+\.? |\b[A-Z]{2,}(?:-[A-Z]+)*-\d[\d.]*|\bP[0-3]\b`)

func unmeasurable(pass *rule.Pass) {
	member := Membership.Of(pass)
	lacksNumber := func(span source.Span) bool {
		return !strings.ContainsAny(numbering().ReplaceAllString(pass.Doc.Plain(span), ""), "0123456789")
	}
	for _, item := range member.Set.ItemsOf(member.Artifact) {
		if item.IsNonFunctional() && lacksNumber(item.Scope) {
			pass.Report(item.Span, item.ID+" has no threshold; give a number that a test can check.")
		}
	}
	for _, span := range member.Artifact.NonFunctional {
		if item := member.Set.ItemAt(member.Artifact, span.Start); item != nil && item.IsNonFunctional() {
			continue
		}
		if runs := pass.Doc.RunsIn(span); len(runs) > 0 && member.Set.Conventions.Has("quantity", span.In(pass.Doc.Text)) && lacksNumber(span) {
			pass.Report(runs[0].To(runs[len(runs)-1].Span), "This non-functional requirement has no threshold; give a number that a test can check.")
		}
	}
}
