package rendering

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var doctestInProseRule = &rule.Rule{
	Code:       "RENDER_DOCTEST_IN_PROSE",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A ´>>>´ example is outside a code block.",
	Doc:        "At the start of a line it turns into three nested quotes, and elsewhere its lines run together. Quoted mail is not reported.",
	Bad:        ">>> total(2, 3)\n5",
	Good:       "´´´pycon\n>>> total(2, 3)\n5\n´´´",
	Run:        doctestInProse,
}

var (
	pythonLine = lazy.Regexp(`^>>> (?:import \w|from [\w.]+ import |[\w.\[\], ]+ [-+*/]?= \S|[\w.]+[(\[]|(?:def|class|for|with|if) .*:\s*$|[\w.]+ [-+*/] [\w.]+\s*$|[a-z_][\w.]*\s*$)`)
	prompt     = lazy.Regexp(`(?:^\s*|[:.] +)(>>> )`)
)

func doctestInProse(pass *rule.Pass) {
	if !isRendered(pass) {
		return
	}
	doc := pass.Doc
	consider := func(start int) {
		line := doc.Mapper().Line(doc.Mapper().LineOf(start))
		if pythonLine().MatchString(doc.Text[start:min(line.End, start+200)]) {
			pass.Report(source.Span{Start: start, End: start + len(">>>")}, "This example is not in a code block; put a fence around it.")
		}
	}
	for i := range doc.Blocks {
		block := &doc.Blocks[i]
		// Mail has text at the outer levels too.
		if block.Kind == markdown.Quote && !block.Context.Has(markdown.InQuote) && strings.HasPrefix(block.In(doc.Text), ">>> ") && doc.Blocks[i+2].After == block.After {
			consider(block.Start)
		}
	}
	eachText(pass, ">>> ", func(run markdown.Run, text string) {
		for _, match := range prompt().FindAllStringSubmatchIndex(text, -1) {
			if match[2] > 0 || run.Context.Has(markdown.AfterBreak) {
				consider(run.Start + match[2])
			}
		}
	})
}
