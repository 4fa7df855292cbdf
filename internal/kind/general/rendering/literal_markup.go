package rendering

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var literalMarkupRule = &rule.Rule{
	Code:       "RENDER_LITERAL_MARKUP",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A heading or link shows as typed.",
	Doc:        "A heading needs a space after its hashes, and a link needs none between its text and its address.",
	Bad:        "##Limits\n\nSee [the rules] (https://example.com/rules).",
	Good:       "## Limits\n\nSee [the rules](https://example.com/rules).",
	Run:        literalMarkup,
}

var (
	// One hash is a tag, an issue or a preprocessor line, unless a capitalised phrase follows.
	tightHeading = lazy.Regexp(`^(?:(#{2,6})\pL|(#)\p{Lu}\p{Ll}+(?: [^#]*[^#.])?$)`)
	looseLink    = lazy.Regexp(`^\[[^\[\]^]{2,}\]( +)\((?:https?://[^\s()]+|#[a-z][\w-]*|[^\s()]+\.md(?:#[\w-]*)?)\)`)
)

func literalMarkup(pass *rule.Pass) {
	doc := pass.Doc
	eachText(pass, "#", func(run markdown.Run, text string) {
		block := doc.Blocks[run.Block]
		if text[0] != '#' || block.Kind != markdown.Paragraph || !run.Context.Has(markdown.AfterBreak) || run.Context.Has(markdown.InEmphasis|markdown.InStrong) {
			return
		}
		match := tightHeading().FindStringSubmatchIndex(text)
		if match == nil || match[2] < 0 && (block.Parent >= 0 || block.Span != run.Span) {
			return
		}
		pass.Report(run.Span, "This shows as typed; a heading needs a space after its hashes.",
			fix.Replace("Add the space", false, source.At(run.Start+max(match[3], match[5])), " "))
	})
	eachText(pass, "] (", func(run markdown.Run, text string) {
		for from := 0; ; {
			closer := strings.Index(text[from:], "] (")
			if closer < 0 || run.Context.Has(markdown.InHTMLBlock) {
				return
			}
			opener := strings.LastIndexByte(text[from:from+closer], '[')
			start := run.Start + from + opener
			from += closer + 1
			if opener < 0 || strings.HasSuffix(doc.Text[:start], `\`) {
				continue
			}
			if match := looseLink().FindStringSubmatchIndex(doc.Text[start:min(doc.Blocks[run.Block].End, start+1024)]); match != nil {
				pass.Report(source.Span{Start: start, End: start + match[1]}, "This shows as typed; a link has no space before its address.",
					fix.Replace("Remove the space", false, source.Span{Start: start + match[2], End: start + match[3]}, ""))
			}
		}
	})
}
