package engine

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Action is something that an author can do about a finding.
type Action struct {
	Title     string
	Finding   *rule.Finding
	Preferred bool
	// Allow, when set, is a word for [config.Allow]; the action then has no edits.
	Allow string

	result *Result
	fixes  []fix.Fix
}

// Edits works out the action's edits to the checked text: sorted, and never overlapping.
func (a *Action) Edits() []source.Edit { return fix.Edits(a.result.Doc, a.fixes...) }

// mostActionFindings keeps "select all" from asking for thousands of actions.
const mostActionFindings = 25

// Actions returns what can be done about the findings that touch span: their fixes, then the ways to silence them.
func (r *Result) Actions(span source.Span) []Action {
	var actions, silencers []Action
	offered := map[string]bool{}
	findings := r.FindingsAt(span)
	for _, finding := range findings[:min(len(findings), mostActionFindings)] {
		for i, each := range finding.Fixes {
			if each.Allow == "" || !offered[each.Title] {
				offered[each.Title] = true
				actions = append(actions, Action{each.Title, finding, i == 0 && each.Allow == "", each.Allow, r, []fix.Fix{each}})
			}
			if each.All != "" && !offered[each.All] {
				offered[each.All] = true
				if alike := r.fixesAlike(each.All); len(alike) > 1 {
					actions = append(actions, Action{Title: each.All, Finding: finding, result: r, fixes: alike})
				}
			}
		}
		disable := fix.DisableLine(r.Doc, finding.Rule.Code, finding.Start)
		silencers = append(silencers, Action{Title: disable.Title, Finding: finding, result: r, fixes: []fix.Fix{disable}})
	}
	return append(actions, silencers...)
}

// FindingsAt returns the findings that overlap or meet span.
func (r *Result) FindingsAt(span source.Span) []*rule.Finding {
	var found []*rule.Finding
	for i := range r.Findings {
		if r.Findings[i].Touches(span) {
			found = append(found, &r.Findings[i])
		}
	}
	return found
}

func (r *Result) fixesAlike(all string) []fix.Fix {
	var alike []fix.Fix
	for _, finding := range r.Findings {
		for _, each := range finding.Fixes {
			if each.All == all {
				alike = append(alike, each)
			}
		}
	}
	return alike
}
