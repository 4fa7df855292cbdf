package customrule

import (
	"cmp"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

type matcher struct {
	*Definition
	message  string
	pattern  *regexp.Regexp // nil for a doctree detector without one
	literals []string
}

// reporter returns the function that reports a span, if it lies where the rule looks.
func (m *matcher) reporter(pass *rule.Pass) func(source.Span, ...fix.Fix) {
	var sections []source.Span
	for i := 0; m.Section != "" && i < len(pass.Doc.Headings); i++ {
		if heading := &pass.Doc.Headings[i]; heading.Is(norm.NFC.String(m.Section)) {
			sections = append(sections, heading.Body)
		}
	}
	return func(span source.Span, fixes ...fix.Fix) {
		if m.Section == "" || slices.ContainsFunc(sections, func(section source.Span) bool { return section.Covers(span) }) {
			pass.Report(span, m.message, fixes...)
		}
	}
}

func (m *matcher) matchText(pass *rule.Pass) {
	hay, report := haystacks[cmp.Or(m.Where, "prose")](pass), m.reporter(pass)
	for _, unit := range hay.candidates(m.literals) {
		text := unit.In(hay.text)
		for _, match := range m.pattern.FindAllStringSubmatchIndex(text, -1) {
			switch span, whole := hay.origin(unit.Start+match[0], unit.Start+match[1]); {
			case span.Len() <= 0:
			case m.Replacement != nil && whole:
				// Nothing is known of what the new text does to the page, so it is offered and not applied unasked.
				replacement := string(m.pattern.ExpandString(nil, *m.Replacement, text, match))
				change := fix.Replace("Replace with "+rule.Quote(replacement), false, span, replacement)
				change.All = "Fix every " + m.Code
				report(span, change)
			default:
				report(span)
			}
		}
	}
}

var blockNodes = map[string][]markdown.BlockKind{
	"paragraph": {markdown.Paragraph}, "heading": {markdown.HeadingBlock}, "code_block": {markdown.Fence, markdown.IndentedCode},
	"fenced_code": {markdown.Fence}, "indented_code": {markdown.IndentedCode}, "html_block": {markdown.HTMLBlock},
	"block_quote": {markdown.Quote}, "alert": {markdown.Alert}, "admonition": {markdown.Admonition}, "list": {markdown.List},
	"list_item": {markdown.ListItem}, "table": {markdown.Table}, "footnote": {markdown.Footnote}, "thematic_break": {markdown.ThematicBreak},
}

var inlineNodes = map[string]func(markdown.Run) bool{
	"code_span":     func(run markdown.Run) bool { return run.Kind == markdown.Code },
	"url":           func(run markdown.Run) bool { return run.Kind == markdown.URL },
	"emphasis":      func(run markdown.Run) bool { return run.Context.Has(markdown.InEmphasis) },
	"strong":        func(run markdown.Run) bool { return run.Context.Has(markdown.InStrong) },
	"strikethrough": func(run markdown.Run) bool { return run.Context.Has(markdown.InStrikethrough) },
}

func nodeNames() []string {
	names := slices.AppendSeq(slices.AppendSeq([]string{"link", "image", "html_tag"}, maps.Keys(blockNodes)), maps.Keys(inlineNodes))
	slices.Sort(names)
	return names
}

func (m *matcher) matchNodes(pass *rule.Pass) {
	doc, node, report := pass.Doc, m.Detector.Node, m.reporter(pass)
	consider := func(isNode bool, span source.Span) {
		if isNode && (m.pattern == nil || m.pattern.MatchString(respell(span.In(doc.Text)))) {
			report(firstLine(doc, span))
		}
	}
	for _, block := range doc.Blocks {
		consider(slices.Contains(blockNodes[node], block.Kind), block.Span)
	}
	for _, link := range doc.Links {
		consider(node == "link" && !link.IsImage || node == "image" && link.IsImage, link.Span)
	}
	for _, tag := range doc.Tags {
		consider(node == "html_tag" && !tag.IsEnd, tag.Span)
	}
	if isNode := inlineNodes[node]; isNode != nil {
		for _, run := range doc.Runs {
			consider(isNode(run), run.Span)
		}
	}
}

var plainForms = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// respell does for a whole text what a haystack does piece by piece.
func respell(text string) string { return norm.NFC.String(plainForms.Replace(text)) }

func firstLine(doc *markdown.Document, span source.Span) source.Span {
	return source.Span{Start: span.Start, End: source.LineEnd(doc.Text[:span.End], span.Start)}
}

type renderedBlock struct {
	source.Span
	html string
}

var page = rule.Share(func(pass *rule.Pass) []renderedBlock {
	renderer, err := markdown.NewFaithfulRenderer(pass.Doc.Text, pass.Doc.Dialect)
	if err != nil {
		return nil // the same text has just been parsed
	}
	var blocks []renderedBlock
	for _, index := range pass.Doc.Children(-1) {
		blocks = append(blocks, renderedBlock{pass.Doc.Blocks[index].Span, respell(renderer.Block(index))})
	}
	return blocks
})

var htmlTag = lazy.Regexp(`<[^>]*>?|^[^<]*>`)

// matchPage underlines the matched words where the block has them as they are, and else its first line.
func (m *matcher) matchPage(pass *rule.Pass) {
	report := m.reporter(pass)
	for _, block := range page(pass) {
		rest := block.Span
		for _, match := range m.pattern.FindAllString(block.html, -1) {
			words := strings.TrimSpace(html.UnescapeString(htmlTag().ReplaceAllString(match, "")))
			at := strings.Index(rest.In(pass.Doc.Text), words)
			if words == "" || at < 0 {
				report(firstLine(pass.Doc, block.Span))
				break
			}
			report(source.Span{Start: rest.Start + at, End: rest.Start + at + len(words)})
			rest.Start += at + len(words)
		}
	}
}
