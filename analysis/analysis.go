// Package analysis checks a Markdown document with the rules that the command line and the editor use.
package analysis

import (
	"context"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
)

// Document is a text to check.
type Document struct {
	Path string // optional; it selects the config, and helps to tell the kind
	Text string // UTF-8
	Kind string // optional; overrides the config and detection
}

// Finding is one mistake.
type Finding struct {
	Code       string
	Severity   string // "error", "warn" or "info"
	Message    string
	Start, End int // byte offsets in the text; End is exclusive
}

// Result is what Check found.
type Result struct {
	Kind     string
	Findings []Finding // by position
}

// Check runs the rules of the document's kind.
func Check(ctx context.Context, doc Document) (*Result, error) {
	checker := engine.New()
	defer checker.Close()
	in, err := checker.Input(doc.Path, doc.Text, doc.Kind)
	if err != nil {
		return nil, err
	}
	checked, err := checker.Check(ctx, in)
	if err != nil {
		return nil, err
	}
	result := &Result{Kind: string(checked.Kind)}
	for _, f := range checked.Findings {
		result.Findings = append(result.Findings, Finding{f.Rule.Code, f.Severity.String(), f.Message, f.Start, f.End})
	}
	return result, nil
}

// Rule describes a built-in rule.
type Rule struct {
	Code        string
	Summary     string // one sentence
	Explanation string // Markdown, with a bad and a good example
}

// Rules returns the built-in rules, by code.
func Rules() []Rule {
	var rules []Rule
	for _, r := range rule.All() {
		rules = append(rules, Rule{r.Code, r.Summary, r.Explain()})
	}
	return rules
}
