// Package general holds the rules for every kind of document.
package general

import (
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
)

func sourcesOf(pass *rule.Pass) fix.Sources {
	return fix.Sources{Names: pass.Config.Section.Headings.SourcesNames(), Strict: pass.Kind == kind.Section}
}

// definitions holds the first definition of each footnote, which is the one that a reader gets.
var definitions = rule.Share(func(pass *rule.Pass) map[markdown.Label]*markdown.FootnoteDef {
	first := make(map[markdown.Label]*markdown.FootnoteDef, len(pass.Doc.FootnoteDefs))
	for i, def := range pass.Doc.FootnoteDefs {
		if first[def.Label] == nil {
			first[def.Label] = &pass.Doc.FootnoteDefs[i]
		}
	}
	return first
})
