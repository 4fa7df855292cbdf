package rendering

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var fenceRule = &rule.Rule{
	Code:       "RENDER_FENCE",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A code fence is never closed, or shows as backticks.",
	Doc:        "A fence opens and closes on lines of its own, and the closing one is at least as long as the opening one.",
	Bad:        "Run this: ´´´sh\nmake",
	Good:       "Run this:\n\n´´´sh\nmake\n´´´",
	Run:        fence,
}

var fenceInText = lazy.Regexp("(?:^|[^`\\\\])(```+)([a-z]*)")

func fence(pass *rule.Pass) {
	doc := pass.Doc
	for i := range doc.Blocks {
		if block := &doc.Blocks[i]; block.Unclosed && block.Kind != markdown.HTMLBlock {
			marks := block.In(doc.Text)
			pass.Report(source.Span{Start: block.Start, End: block.End - len(strings.TrimLeft(marks, marks[:1]))},
				"This fence is never closed, so what follows is shown as code; close it.")
		}
	}
	eachText(pass, "```", func(run markdown.Run, text string) {
		if pass.Kind == pr.Name && run.Context.Has(markdown.InHTMLBlock) { // PR_HTML_MALFORMED says why
			return
		}
		for _, match := range fenceInText().FindAllStringSubmatchIndex(text, -1) {
			// In "type ``` to start one" the backticks are meant to show.
			opensLine := run.Context.Has(markdown.AfterBreak) && source.IsBlank(text[:match[2]]) && !run.Context.Has(markdown.InTable)
			if opensLine || match[5] > match[4] {
				pass.Report(within(run, match[2], match[3]), "These backticks show as typed; give the fence a line of its own, after a blank one.")
			}
		}
	})
}
