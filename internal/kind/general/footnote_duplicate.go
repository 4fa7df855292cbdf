package general

import (
	"fmt"

	"github.com/proofmark/proofmark/internal/analysis/rule"
)

var footnoteDuplicateRule = &rule.Rule{
	Code:       "FOOTNOTE_DUPLICATE",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A footnote label is defined twice.",
	Doc:        "Readers get the first definition only. Labels ignore letter case.",
	Bad:        "Cards are checked.[^a] So are limits.[^a]\n\n[^a]: See the card rules.\n[^A]: See the limit rules.",
	Good:       "Cards are checked.[^a] So are limits.[^b]\n\n[^a]: See the card rules.\n[^b]: See the limit rules.",
	Run:        footnoteDuplicate,
}

func footnoteDuplicate(pass *rule.Pass) {
	doc := pass.Doc
	for _, def := range doc.FootnoteDefs {
		if first := definitions(pass)[def.Label]; first.Block != def.Block {
			pass.Report(def.Marker, fmt.Sprintf("%s is already defined on line %d; give this one a label of its own, or remove it.",
				rule.Excerpt(def.Marker.In(doc.Text)), doc.Mapper().LineOf(first.Start)+1))
		}
	}
}
