package pr

import (
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var htmlMalformedRule = &rule.Rule{
	Code:     "PR_HTML_MALFORMED",
	Severity: rule.Error,
	Summary:  "HTML is left open, or swallows the Markdown in it.",
	Doc: `´<table>´, ´<details>´, ´<summary>´ and ´<dl>´ need their end tags, in the right order; those of rows, cells and terms are
optional. Markdown after an HTML tag is rendered only after a blank line.`,
	Bad:  "<details><summary>Steps</summary>\n- Build\n- Test",
	Good: "<details><summary>Steps</summary>\n\n- Build\n- Test\n\n</details>",
	Run:  htmlMalformed,
}

func htmlMalformed(pass *rule.Pass) {
	body := Body.Of(pass)
	doc := pass.Doc
	misnested := map[string]int{}
	for _, element := range body.Elements {
		name := element.Open.Name
		if element.Unclosed && element.End == len(doc.Text) {
			pass.Report(element.Open.Span, "<"+name+"> is never closed, so it takes in the rest of the body; add </"+name+">.")
		} else if element.Unclosed {
			misnested[name]++
			pass.Report(element.Open.Span, "<"+name+"> is still open where the element around it ends; put </"+name+"> before that.")
		}
	}
	for _, tag := range body.Stray {
		misnested[tag.Name]--
		if misnested[tag.Name] < 0 && slices.Contains([]string{"table", "details", "summary", "dl"}, tag.Name) {
			pass.Report(tag.Span, "</"+tag.Name+"> closes nothing; remove it, or add its start tag.")
		}
	}
	for _, block := range doc.Blocks {
		if block.Kind == markdown.HTMLBlock {
			reportSwallowedMarkdown(pass, block)
		}
	}
}

var (
	blockMarkup  = lazy.Regexp("^\\s*(```|~~~|#{1,6} \\S|[-*] \\S|\\d+\\. \\S|> \\S|\\|.*\\|)")
	inlineMarkup = lazy.Regexp("`[^`]+`|\\*\\*[^*\\s][^*]*\\*\\*|!?\\[[^\\]]+\\]\\([^)\\s]+\\)")
)

func reportSwallowedMarkdown(pass *rule.Pass, block markdown.Block) {
	doc := pass.Doc
	for _, run := range doc.RunsIn(block.Span) {
		if run.Kind != markdown.Text {
			continue
		}
		at := sort.Search(len(block.Lines), func(i int) bool { return block.Lines[i].End > run.Start })
		line := block.Lines[min(at, len(block.Lines)-1)]
		if run.Start == line.Start && at > 0 && blockMarkup().MatchString(line.In(doc.Text)) {
			var fixes []fix.Fix
			if block.Parent < 0 {
				fixes = append(fixes, fix.Replace("Insert a blank line", false, source.At(line.Start), "\n"))
			}
			pass.Report(line, "This Markdown will show as typed, because no blank line parts it from the HTML above.", fixes...)
			return
		}
		// A link's address is a run of its own, so the search goes on past this one.
		rest := doc.Text[run.Start:min(max(line.End, run.End), run.End+512)]
		if !strings.ContainsAny(run.In(doc.Text), "`*[") {
			continue
		}
		if match := inlineMarkup().FindStringIndex(rest); match != nil && match[0] < run.Len() {
			pass.Report(source.Span{Start: run.Start + match[0], End: run.Start + match[1]},
				"This Markdown will show as typed inside HTML; put blank lines around it, or use tags such as <code>.")
			return
		}
	}
}
