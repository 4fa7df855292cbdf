package testenv

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Property checks a property with a fixed seed, so that CI is repeatable. -rapid.seed picks another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
