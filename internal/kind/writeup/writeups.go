// Package writeups holds the rules for code-review write-ups.
package writeups

import (
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
)

func register(r *rule.Rule) {
	r.Kinds = []kind.Kind{kind.Writeup}
	rule.Register(r)
}

// exampleDiff is the hunk of the rules' examples.
const exampleDiff = "´´´diff\n--- a/retry.go\n+++ b/retry.go\n@@ -10,2 +10,2 @@\n for range attempts {\n-\tsend()\n+\tsendWithRetry()\n´´´\n\n"
