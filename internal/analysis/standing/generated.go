package standing

import (
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// headBytes is how much of a page's top counts as its header.
const headBytes = 2000

const (
	automatically = `(?:auto(?:matically)?[- ]?generated|machine[- ]generated|generated automatically)`
	generated     = `(?:` + automatically + `|generated)`
	doNotEdit     = `(?:do not|don[’']t|never) (?:manually |hand[- ])?(?:edit|modify)`
	thisPage      = `this (?:\w+ )?(?:file|page|document|documentation|readme|reference)`
	// thisPageIsGenerated requires a program as the author, since a page that a model wrote is edited like any other.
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
	// otherComment matches the start of a comment that is not HTML.
	otherComment = lazy.Regexp(`^(?:\[[^\]]*\]: *(?:#|<>)|\{%-? *comment *-?%\}|% )`)
)

func isMark(comment string) bool {
	return markInComment().MatchString(comment) && (wholePage().MatchString(comment) || !aboutAPart().MatchString(comment))
}

// mayHaveMark is a cheap test that saves parsing most pages. Outside a comment, a mark needs the word "generated".
func mayHaveMark(head string) bool {
	return strings.Contains(head, "enerated") || strings.Contains(head, "ENERATED") || strings.Contains(head, "<!--") || strings.Contains(head, "{/*")
}

// headOf cuts a page off where no mark can follow: at the second section, or after room for front matter and a header.
func headOf(text string) string {
	head := text[:source.LineEnd(text, min(len(text), 2*headBytes))]
	_, rest, _ := strings.Cut(head, "\n## ")
	if _, beyond, found := strings.Cut(rest, "\n## "); found {
		return head[:len(head)-len(beyond)]
	}
	return head
}

// IsMarkedGenerated reports whether a page says that a program writes all of it.
func IsMarkedGenerated(text string, dialect markdown.Dialect) bool {
	text = strings.TrimRight(text, " \t\r\n")
	lastLine := text[source.LineStart(text, len(text)):]
	if strings.Contains(lastLine, "enerated") && markAtBottom().MatchString(lastLine) {
		return true
	}
	head := headOf(text)
	if !mayHaveMark(head) {
		return false
	}
	doc, err := dialect.Parse(head)
	return err == nil && hasMarkAtTop(doc)
}

func hasMarkAtTop(doc *markdown.Document) bool {
	if markInFrontMatter().MatchString(strings.ReplaceAll(doc.Text[:doc.BodyStart], "\r", "\n")) {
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
		if opener := otherComment().FindString(text); opener != "" && isMark(text[len(opener):]) {
			return true
		}
		if block.Kind != markdown.Paragraph || block.Context.Has(markdown.InList) {
			continue
		}
		paragraphs++
		if markInText().MatchString(doc.Plain(block.Span)) || fromCommand().MatchString(text) {
			return true
		}
	}
	for _, comment := range doc.Comments {
		if comment.Start < top && isMark(markdown.CommentText(comment.In(doc.Text))) {
			return true
		}
	}
	return false
}

// opensSection reports whether a block is a heading other than the page's first.
func opensSection(doc *markdown.Document, block markdown.Block) bool {
	return block.Kind == markdown.HeadingBlock && len(doc.Headings) > 0 && block.Start > doc.Headings[0].End
}
