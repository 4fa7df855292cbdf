package main

import (
	"testing"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

func TestEveryPatternCompiles(t *testing.T) {
	for _, compile := range lazy.All {
		compile()
	}
	if len(lazy.All) < 100 {
		t.Errorf("only %d patterns are known", len(lazy.All))
	}
}
