package main

import (
	"testing"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

func TestEveryPatternCompiles(t *testing.T) {
	if count := lazy.CompileAll(); count < 100 {
		t.Errorf("only %d patterns are known", count)
	}
}
