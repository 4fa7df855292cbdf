package customrule

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

func TestEveryMatchHoldsARequiredLiteral(t *testing.T) {
	parts := rapid.SampledFrom([]string{"ab", "Cd", "é", "x?", "y*", "(?:e|fg)", "(?:h|)", `\d`, "[Ab]+", "(?i:hé)", "z{0,2}", "|", ".", " "})
	testenv.Property(t, func(t *rapid.T) {
		pattern := strings.Join(rapid.SliceOfN(parts, 1, 5).Draw(t, "parts"), "")
		match, literals := rapid.StringMatching(pattern).Draw(t, "match"), requiredLiterals(pattern)
		holds := func(literal string) bool { return strings.Contains(strings.ToLower(match), literal) }
		if regexp.MustCompile(pattern).MatchString(match) && literals != nil && !slices.ContainsFunc(literals, holds) {
			t.Fatalf("%q matches %q, and holds none of %q", match, pattern, literals)
		}
	})
}
