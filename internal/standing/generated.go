package standing

import (
	"strings"

	"github.com/proofmark/proofmark/internal/lazy"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/spelling"
)

// A mark stands this close to the top or the bottom of its page, in bytes.
const (
	headBytes = 2000
	footBytes = 300
)

// MayBeMarked is a quick test that spares most pages the parse for [IsMarkedGenerated].
func MayBeMarked(text string) bool {
	edges := text[:min(len(text), headBytes)] + text[max(len(text)-footBytes, 0):]
	return spelling.ContainsAny(strings.ToLower(edges), []string{"generated", " edit", " modify"})
}

const (
	automatically = `(?:auto(?:matically)?[- ]?generated|machine[- ]generated|generated automatically)`
	doNotEdit     = `(?:do not|don[’']t|never) (?:manually |hand[- ])?(?:edit|modify)`
	thisPage      = `this (?:\w+ )?(?:file|page|document|documentation|readme|reference)`
)

var (
	markInFrontMatter = lazy.Regexp(`(?im)^\s*(?:"?(?:is_?|auto[-_]?)?generated"?\s*[:=]\s*true|#.*\bgenerated\b|` +
		`\w+: ["']?` + thisPage + ` (?:is|was) (?:` + automatically + `|generated))`)
	markInComment = lazy.Regexp(`(?i)@generated|` + automatically + `|\bgenerated (?:by|from|with|using|file|code|content)\b|` +
		`\b(?:is|was) generated\b|` + doNotEdit)
	// aboutAPart tells a comment around a table of contents or a list of badges from one about the page.
	aboutAPart = lazy.Regexp(`(?i)(?:^|[\W_])(?:begin|start|end|section|toc|table|block|badges?|list|lines?|below|following|between|above)(?:[\W_]|$)`)
	wholePage  = lazy.Regexp(`(?i)` + thisPage)
	// markInText is stricter, since a page may well be about generated things.
	markInText = lazy.Regexp(`(?i)^\W*(?:(?:note|warning|important|caution)\W+)?(?:` +
		thisPage + ` (?:is|was|has been) (?:` + automatically + `|generated (?:by|from) \S+\.\w|generated.*` + doNotEdit + `)|` +
		`(?:code )?(?:` + automatically + `|generated)\b.*` + doNotEdit + `|` +
		automatically + ` (?:by|from|on|file|documentation)\b|` + doNotEdit + `.*\bgenerated|` +
		`generated(?: on| at)?:? \d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)`)
	// fromCommand is matched against the text as typed.
	fromCommand  = lazy.Regexp("(?:^|\\. )[*_]*Generated (?:from|by) `[^`]+`")
	markAtBottom = lazy.Regexp(`(?i)^\W*` + automatically + ` by `)
)

// IsMarkedGenerated reports whether a page says that a program writes all of it.
func IsMarkedGenerated(doc *markdown.Document) bool {
	if markInFrontMatter.MatchString(strings.ReplaceAll(doc.Text[:doc.BodyStart], "\r", "\n")) {
		return true
	}
	const mostParagraphs = 2
	paragraphs, top := 0, min(len(doc.Text), doc.BodyStart+headBytes)
	for _, block := range doc.Blocks {
		if block.Start >= top || paragraphs == mostParagraphs || opensSection(doc, block) {
			top = block.Start
			break
		}
		if block.Kind != markdown.Paragraph || block.Context.Has(markdown.InList) {
			continue
		}
		paragraphs++
		if markInText.MatchString(doc.Plain(block.Span)) || fromCommand.MatchString(block.In(doc.Text)) {
			return true
		}
	}
	for _, comment := range doc.Comments {
		text := markdown.CommentText(comment.In(doc.Text))
		if comment.Start < top && markInComment.MatchString(text) && (wholePage.MatchString(text) || !aboutAPart.MatchString(text)) {
			return true
		}
	}
	last := len(doc.Blocks) - 1
	return last >= 0 && markAtBottom.MatchString(doc.Plain(doc.Blocks[last].Span))
}

// opensSection reports whether a block is a heading other than the page's first.
func opensSection(doc *markdown.Document, block markdown.Block) bool {
	return block.Kind == markdown.HeadingBlock && len(doc.Headings) > 0 && block.Start > doc.Headings[0].End
}
