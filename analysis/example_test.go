package analysis_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/proofmark/proofmark/analysis"
	"github.com/proofmark/proofmark/codeactions"
)

func ExampleCheck() {
	doc := analysis.Document{Text: "The limit is checked first.[^limit]\n"}
	result, err := analysis.Check(context.Background(), doc)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Findings {
		fmt.Println(result.Kind, finding.Severity, finding.Code, doc.Text[finding.Start:finding.End])
	}
	// Output: general error FOOTNOTE_UNDEFINED [^limit]
}

func ExampleRules() {
	for _, rule := range analysis.Rules() {
		if rule.Code == "FOOTNOTE_DUPLICATE" {
			fmt.Println(rule.Summary)
		}
	}
	// Output: A footnote label is defined twice.
}

// A workspace reads the cited file once for both pages, and knows which of them a change affects.
func ExampleWorkspace() {
	root, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(root)
	write := func(text string) {
		if err := os.WriteFile(filepath.Join(root, "limit.go"), []byte(text), 0o600); err != nil {
			panic(err)
		}
	}
	write("package pay\n")

	workspace := analysis.Open(root)
	defer workspace.Close()
	for _, doc := range []analysis.Document{
		{Path: filepath.Join(root, "limits.md"), Text: "See `limit.go:3`.\n"},
		{Path: filepath.Join(root, "welcome.md"), Text: "Hello.\n"},
	} {
		verdict, err := workspace.Check(context.Background(), doc)
		if err != nil {
			panic(err)
		}
		for _, problem := range verdict.Problems {
			fmt.Println(filepath.Base(doc.Path), problem.Code)
		}
	}

	write("package pay\n\nconst limit = 5\n")
	for _, path := range workspace.Refresh() {
		fmt.Println("check again:", filepath.Base(path))
	}
	// Output:
	// limits.md CITATION_RANGE_INVALID
	// check again: limits.md
}

func ExampleProblem_Fixes() {
	workspace := analysis.Open("")
	defer workspace.Close()
	verdict, err := workspace.Check(context.Background(), analysis.Document{Text: "It sets max_size.\n"})
	if err != nil {
		panic(err)
	}
	fix := verdict.Problems[0].Fixes()[0]
	fmt.Println(fix.Safe, codeactions.Apply("It sets max_size.\n", fix.Edits))
	// Output: true It sets `max_size`.
}
