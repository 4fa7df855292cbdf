// Package pr holds the rules for PR bodies.
package pr

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
)

func register(r *rule.Rule) {
	r.Kinds = []kind.Kind{kind.PR}
	rule.Register(r)
}

// below skips a rule in the tiers that do not ask for what it checks.
func below(tier pullrequest.Tier) func(*rule.Subject) string {
	return func(s *rule.Subject) string {
		if !s.Request.Tier.AtLeast(tier) {
			return "only from the " + string(tier) + " tier up"
		}
		return ""
	}
}

func withoutDiff(s *rule.Subject) string {
	if s.Request.NoDiff != nil {
		return "no diff: " + s.Request.NoDiff.Error()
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
