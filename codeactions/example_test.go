package codeactions_test

import (
	"context"
	"fmt"
	"log"

	"github.com/proofmark/proofmark/analysis"
	"github.com/proofmark/proofmark/codeactions"
)

func ExampleFixAll() {
	fixed, err := codeactions.FixAll(context.Background(), analysis.Document{Text: "It sets max_size [a.go:L7].\n"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(fixed)
	// Output:
	// It sets `max_size` [^src-1].
	//
	// ## Sources
	//
	// [^src-1]: `a.go` L7
}
