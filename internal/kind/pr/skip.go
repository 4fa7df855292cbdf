package pr

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
)

// below skips a rule in the tiers that do not ask for what it checks.
func below(tier pullrequest.Tier) func(*rule.Subject) string {
	return func(s *rule.Subject) string {
		if !Request.Of(s).Tier.AtLeast(tier) {
			return "only from the " + string(tier) + " tier up"
		}
		return ""
	}
}

func withoutDiff(s *rule.Subject) string {
	if Request.Of(s).NoDiff != nil {
		return "no diff: " + Request.Of(s).NoDiff.Error()
	}
	return ""
}

// unless returns the reason for skipping a rule, if what it needs is lacking.
func unless(present bool, reason string) string {
	if present {
		return ""
	}
	return reason
}

// firstFew lists names, and counts those that would make a message too long.
func firstFew(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// skipInLightStyle leaves the errors, the rules that compare a body with its diff, and those that the config names.
func skipInLightStyle(s *rule.Subject, r *rule.Rule) string {
	isHouseStyle := strings.HasPrefix(r.Code, "PR_") && r.Severity < rule.Error && r.Group != rule.AccuracyGroup
	return unless(!isHouseStyle || s.Config.Rules[r.Code] != "" || Settings.Of(s.Config).Style != LightStyle, "pr.style is light")
}
