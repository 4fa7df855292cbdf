// Generate writes the files that are derived from the rules, under the folder that it is given.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate CHECKOUT")
	}
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := textfile.Write(filepath.Join(os.Args[1], name), content); err != nil {
			log.Fatal(err)
		}
	}
}

func generate() (map[string][]byte, error) {
	schema, err := kind.Catalog.ConfigFormat().Schema()
	ruleSchema, ruleErr := customrule.Format(kind.Catalog).Schema("Proofmark rule", customrule.Definition{})
	return map[string][]byte{"docs/rules.md": reference(), "schema/proofmark.schema.json": schema, "schema/rule.schema.json": ruleSchema}, errors.Join(err, ruleErr)
}

func reference() []byte {
	var page bytes.Buffer
	page.WriteString("<!-- Generated from the rules by `go generate ./...`. Do not edit. -->\n\n# Rules\n\n" +
		"`proofmark rules explain CODE` prints the same text. [Config](config.md) tells how a document gets its kind,\n" +
		"and how to change a severity or silence a finding.\n\n" +
		"| Code | Severity | Kinds | Fires when |\n|---|---|---|---|\n")
	for _, r := range kind.Catalog.Rules {
		fmt.Fprintf(&page, "| [`%s`](#%s) | %s | %s | %s |\n",
			r.Code, strings.ToLower(r.Code), r.Severities(), r.KindNames(), strings.ReplaceAll(r.Summary, "|", `\|`))
	}
	for _, r := range kind.Catalog.Rules {
		fmt.Fprintf(&page, "\n## `%s`\n\n%s", r.Code, r.Explain())
	}
	return page.Bytes()
}
