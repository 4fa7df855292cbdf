package engine

import (
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/record"
	"github.com/proofmark/proofmark/internal/analysis/rule"
)

// respectRecord drops the findings that nobody would go back to a record for, and leaves every fix to a person.
func (r *Result) respectRecord(past *record.Past) {
	if past == nil {
		return
	}
	r.Record = past.Reason
	mapper := r.Doc.Mapper()
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rule.Finding) bool {
		return finding.Rule.LivingOnly && past.Holds(mapper.Line(mapper.LineOf(finding.Start)).In(r.Doc.Text))
	})
	for i := range r.Findings {
		r.Findings[i].WithholdFix()
	}
}

// protectDrift withholds the safe fixes that would hide a drifted citation. An edited line counts as
// freshly written, so nothing else on it may be fixed before all its citations are.
func (r *Result) protectDrift(asksFor func(*rule.Rule) bool) {
	blocked := map[int]bool{} // has each line with drift, and is true if some of that needs a person
	lineOf := func(finding *rule.Finding) int { return r.Doc.Mapper().LineOf(finding.End) }
	for i := range r.Findings {
		if finding := &r.Findings[i]; finding.IsDrift {
			line := lineOf(finding)
			blocked[line] = blocked[line] || finding.SafeFix() == nil || !asksFor(finding.Rule)
		}
	}
	for i := 0; len(blocked) > 0 && i < len(r.Findings); i++ {
		finding := &r.Findings[i]
		if isBlocked, hasDrift := blocked[lineOf(finding)]; isBlocked || hasDrift && !finding.Rule.OfCitation {
			finding.WithholdFix()
		}
	}
}
