package baseline

import (
	"slices"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/rule"
)

func TestRulesWithSpecialEntriesExist(t *testing.T) {
	for _, code := range slices.Concat(ofWholePart, ofHistory) {
		if rule.Find(code) == nil {
			t.Errorf("there is no rule %s", code)
		}
	}
}
