package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/text/source"
)

func TestAPanicCostsOnlyItsOwnRule(t *testing.T) {
	report := func(pass *rule.Pass) { pass.Report(source.Span{}, "found") }
	brokenFact := rule.NewFact(func(*rule.Inquiry) (int, error) { panic("the fact's cause") })
	result, err := engine.New(kind.Catalog).Check(t.Context(), engine.Input{Rules: []*rule.Rule{
		{Code: "BEFORE", Run: report},
		{Code: "BROKEN", Run: func(pass *rule.Pass) { report(pass); panic("the rule's cause") }},
		{Code: "LACKING", Requires: []rule.AnyFact{brokenFact}, Run: report},
		{Code: "LATER", Run: report},
	}})
	if err != nil || len(result.Findings) != 2 || result.Findings[1].Rule.Code != "LATER" {
		t.Fatalf("got %v, %v", result, err)
	}
	if panics := fmt.Sprint(result.Panics); len(result.Panics) != 2 || !strings.Contains(panics, "the rule's cause") || !strings.Contains(panics, "the fact's cause") {
		t.Errorf("got the panics %v", result.Panics)
	}
}
