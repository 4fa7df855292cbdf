package autoreview

import (
	"cmp"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/rule"
)

const mostActions = 5

// Action is a group of like faults to put right. Its message is that of the first place.
type Action struct {
	Grade   Grade   `json:"grade"`
	Code    string  `json:"code"` // of a rule, or the name of a check
	Message string  `json:"message"`
	Places  []Place `json:"places"`
}

func (r *review) audit([]Finding) (Verdict, string) {
	r.Actions = r.chooseActions()
	return r.Verdict, rule.Count(len(r.Actions), "action") + " from " + rule.Count(len(r.Findings), "finding")
}

// chooseActions groups the findings, and the checks that keep an artifact below the bar.
func (r *review) chooseActions() []Action {
	actions := []Action{}
	add := func(grade Grade, code, message string, place Place) {
		at := slices.IndexFunc(actions, func(a Action) bool { return a.Code == code && a.Grade == grade })
		if at < 0 {
			at, actions = len(actions), append(actions, Action{Grade: grade, Code: code, Message: message})
		}
		actions[at].Places = append(actions[at].Places, place)
	}
	reported := map[string]bool{}
	for _, finding := range r.Findings {
		add(finding.Grade, finding.Code, finding.Message, finding.Place)
		reported[finding.Code+" "+finding.Path] = true
	}
	for _, score := range r.Scores {
		for _, loss := range score.Losses {
			if score.fallsShort() && !reported[loss.Code+" "+score.Path] {
				add(medium, cmp.Or(loss.Code, loss.Check), loss.Message, Place{score.Path, loss.Line})
			}
		}
	}
	slices.SortStableFunc(actions, func(a, b Action) int { return cmp.Or(a.Grade.compare(b.Grade), len(b.Places)-len(a.Places)) })
	return actions[:min(len(actions), mostActions)]
}
