package engine

import (
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/source"
)

func TestAPanicCostsOnlyItsOwnRule(t *testing.T) {
	report := func(pass *rule.Pass) { pass.Report(source.Span{}, "found") }
	result := &Result{Subject: &rule.Subject{Config: &config.Config{}}}
	err := result.run(t.Context(), []*rule.Rule{
		{Code: "BEFORE", Run: report},
		{Code: "BROKEN", Run: func(pass *rule.Pass) { report(pass); panic("the cause") }},
		{Code: "LATER", Run: report},
	})
	if err != nil || len(result.Findings) != 2 || result.Findings[1].Rule.Code != "LATER" {
		t.Errorf("got %v, %v", result.Findings, err)
	}
	if len(result.Panics) != 1 || !strings.Contains(result.Panics[0].Error(), "the cause") {
		t.Errorf("got the panics %v", result.Panics)
	}
}
