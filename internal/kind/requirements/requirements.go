// Package requirements holds the rules for the artifacts of a requirement set.
package requirements

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// exampleSet closes each rule's explanation.
const exampleSet = "\n\nThe examples belong to a set with ´BR-001´, ´US-001´, ´TC-001´, ´POST /payments´ (201) and the table ´payments´."

func register(r *rule.Rule) {
	r.Kinds, r.Doc = []kind.Kind{kind.Requirements}, r.Doc+exampleSet
	r.Skips = func(s *rule.Subject) string {
		if s.Set == nil {
			return "the document is in no requirement set"
		}
		return ""
	}
	rule.Register(r)
}

// didYouMean ends a message, and offers the like names. Past a few findings the search is not worth its time.
func didYouMean(pass *rule.Pass, span source.Span, name string, candidates func() []string) (string, []fix.Fix) {
	const most = 20
	var fixes []fix.Fix
	if len(pass.Findings) < most && span.In(pass.Doc.Text) == name {
		for _, near := range spelling.Near(name, candidates(), 3) {
			fixes = append(fixes, fix.Replace("Change to "+near, false, span, near))
		}
	}
	if len(fixes) != 1 {
		return ".", fixes
	}
	return "; did you mean " + strings.TrimPrefix(fixes[0].Title, "Change to ") + "?", fixes
}
