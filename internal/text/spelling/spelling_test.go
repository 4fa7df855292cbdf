package spelling

import (
	"slices"
	"testing"
)

func TestSuggestions(t *testing.T) {
	words := []string{"exclude", "include", "rules", "città"}
	for _, c := range []struct {
		typed, nearest string
		near           []string
	}{
		{"EXCLUDE", "exclude", []string{"exclude", "include"}},
		{"inclued", "include", []string{"include"}},
		{"rlues", "rules", []string{"rules"}},
		{"citta", "città", []string{"città"}},
		{"rulebook", "rules", nil},
	} {
		if got := Nearest(c.typed, words); got != c.nearest {
			t.Errorf("Nearest(%q) = %q", c.typed, got)
		}
		if got := Near(c.typed, words, 2); !slices.Equal(got, c.near) {
			t.Errorf("Near(%q) = %q", c.typed, got)
		}
	}
}
