package rule

import (
	"slices"

	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Finding is one mistake.
type Finding struct {
	source.Span
	Rule     *Rule
	Severity Severity
	Message  string
	Section  string    // the title of the section that it is in or about
	Fixes    []fix.Fix // the best first; only the first can be safe
	IsDrift  bool      // see [Pass.MarkAsDrift]
}

// SafeFix returns the fix that may be applied unasked, or nil.
func (f *Finding) SafeFix() *fix.Fix {
	if len(f.Fixes) > 0 && f.Fixes[0].Safe {
		return &f.Fixes[0]
	}
	return nil
}

// WithholdFix leaves the finding's safe fix, if it has one, to a person.
func (f *Finding) WithholdFix() {
	if f.SafeFix() != nil {
		f.Fixes = slices.Clone(f.Fixes)
		f.Fixes[0].Safe = false
	}
}

// Pass is one run of the rules over a subject. It belongs to one goroutine.
type Pass struct {
	*Subject
	Findings []Finding

	rule     *Rule
	severity Severity
}

// Run runs a rule, whose findings get the given severity.
func (p *Pass) Run(r *Rule, severity Severity) {
	p.rule, p.severity = r, severity
	r.Run(p)
}

// Report records a finding of the running rule. A message says what is wrong and what to do.
func (p *Pass) Report(span source.Span, message string, fixes ...fix.Fix) {
	p.Findings = append(p.Findings, Finding{Span: span, Rule: p.rule, Severity: p.severity, Message: message, Section: p.rule.Section, Fixes: fixes})
}

// MarkAsDrift says that only history shows the latest finding, so that any edit to its line would hide it.
func (p *Pass) MarkAsDrift() { p.Findings[len(p.Findings)-1].IsDrift = true }
