// Package analysis checks a Markdown document with the rules that the command line and the editor use.
package analysis

import (
	"context"

	"github.com/proofmark/proofmark/internal/kind"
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

// Check is [Workspace.Check] for a single document.
func Check(ctx context.Context, doc Document) (*Result, error) {
	workspace := Open("")
	defer workspace.Close()
	verdict, err := workspace.Check(ctx, doc)
	if err != nil {
		return nil, err
	}
	result := &Result{Kind: verdict.Kind}
	for _, problem := range verdict.Problems {
		result.Findings = append(result.Findings, problem.Finding)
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
	for _, r := range kind.Catalog.Rules {
		rules = append(rules, Rule{r.Code, r.Summary, r.Explain()})
	}
	return rules
}
