package standing

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

func TestTheSearchForACommitIDJumpsOverNone(t *testing.T) {
	plain := regexp.MustCompile(`[0-9a-f]{7}`)
	testenv.Property(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([1f]{0,8}[g ]{0,2}){0,5}`).Draw(t, "text")
		if hasCommitID(text) != plain.MatchString(text) {
			t.Fatalf("wrong about %q", text)
		}
	})
}
