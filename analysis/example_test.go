package analysis_test

import (
	"context"
	"fmt"
	"log"

	"github.com/proofmark/proofmark/analysis"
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
