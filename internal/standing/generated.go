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
	generated     = `(?:` + automatically + `|generated)`
	doNotEdit     = `(?:do not|don[’']t|never) (?:manually |hand[- ])?(?:edit|modify)`
	thisPage      = `this (?:\w+ )?(?:file|page|document|documentation|readme|reference)`
	// thisPageIsGenerated wants a program as the author, since a page that a model wrote is edited like any other.
	thisPageIsGenerated = thisPage + ` (?:is|was|has been) (?:` + automatically + `|generated (?:by|from) \S+\.\w|generated.*` + doNotEdit + `)`
)

var (
	markInFrontMatter = lazy.Regexp(`(?im)^\s*(?:"?(?:is_?|auto[-_]?)?generated"?\s*[:=]\s*true|#\W*` + generated + `\b|(?:#|\w+:)\W*` + thisPageIsGenerated + `)`)
	markInComment     = lazy.Regexp(`(?is)@generated|^\W*(?:code )?` + generated + `\b|` + thisPage + ` (?:is|was|has been) ` + generated + `|` +
		`generated.*` + doNotEdit + `|` + doNotEdit + `(?:.*generated|(?: ` + thisPage + `)?(?: directly| manually| by hand)?\s*(?:[.!]|$))`)
	// aboutAPart tells a comment around a table of contents or a list of badges from one about the page.
	aboutAPart = lazy.Regexp(`(?i)(?:^|[\s:_])(?:begin|start|end|section|toc|table|block|badges?|list|lines?|below|following|between|above)(?:[\s:_.,]|$)`)
	wholePage  = lazy.Regexp(`(?i)` + thisPage)
	// markInText is stricter, since a page may well be about generated things.
	markInText = lazy.Regexp(`(?i)^\W*(?:(?:note|warning|important|caution)\W+)?(?:(?:` + doNotEdit + `[^.!]*[.!:] )?` + thisPageIsGenerated + `|` +
		`(?:code )?` + generated + `(?: file| (?:by|from) [^,]{1,80})?[\s.,:;—–-]+` + doNotEdit + `|` +
		automatically + `(?: (?:by|from|on) [^,]{1,80}| file| documentation)?\W*$|` +
		`generated(?: on| at)?:? \d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)`)
	// fromCommand is matched against the text as typed.
	fromCommand  = lazy.Regexp("(?:^|\\. )[*_]*Generated (?:from|by) `[^`]+`[.*_]*$")
	markAtBottom = lazy.Regexp(`(?i)^\W*` + automatically + ` by [^,]+$`)
	// otherComment opens the forms of comment that are no HTML.
	otherComment = lazy.Regexp(`^(?:\[[^\]]*\]: *(?:#|<>)|\{%-? *comment *-?%\}|% )`)
)

func isMark(comment string) bool {
	return markInComment.MatchString(comment) && (wholePage.MatchString(comment) || !aboutAPart.MatchString(comment))
}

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
		text := block.In(doc.Text)
		if opener := otherComment.FindString(text); opener != "" && isMark(text[len(opener):]) {
			return true
		}
		if block.Kind != markdown.Paragraph || block.Context.Has(markdown.InList) {
			continue
		}
		paragraphs++
		if markInText.MatchString(doc.Plain(block.Span)) || fromCommand.MatchString(text) {
			return true
		}
	}
	for _, comment := range doc.Comments {
		if comment.Start < top && isMark(markdown.CommentText(comment.In(doc.Text))) {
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
