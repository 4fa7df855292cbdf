package section

import (
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var bannedBannerRule = &rule.Rule{
	Code:     "BANNED_BANNER",
	Severity: rule.Error,
	Summary:  "The generator's banner is visible in the page.",
	Doc: `The banner tells how the page was made, which no reader needs. It is reported in quotes and emphasis
too, but not in a comment or code. The safe fix removes it.`,
	Bad:  "# 3. B200-CHECK-LIMIT\n\n> _Self-contained document. Bundles the chunk and its references from ´facts.json´._",
	Good: "# 3. B200-CHECK-LIMIT",
	Run:  bannedBanner,
}

func bannedBanner(pass *rule.Pass) {
	for _, span := range banners(pass) {
		pass.Report(span, "This is the generator's banner; remove it.", fix.Remove(pass.Doc, "Remove the banner", span, banners(pass)))
	}
}

// inSentence is any text without a sentence's end, so that the fix cannot take the author's words along.
const inSentence = `(?:[^.!?]|\.[[:alnum:]]|\.\.\.|(?:e\.g|i\.e|etc)\.)`

var bannerPattern = lazy.Regexp(`(?i)^self-contained document[.:]? bundles\b` + inSentence + `*?facts\.json(` + inSentence + `*\.?)`)

var banners = rule.Share(func(pass *rule.Pass) []source.Span {
	const (
		opening = "self-contained"
		longest = 1 << 10
	)
	doc := pass.Doc
	var found []source.Span
	for _, word := range doc.Words() {
		if !word.Shape.Has(markdown.HasHyphen) || !strings.EqualFold(word.In(doc.Text), opening) {
			continue
		}
		start, run := word.Span().Start, doc.Runs[word.Run]
		if run.Kind != markdown.Text || len(found) > 0 && found[len(found)-1].End > start {
			continue
		}
		passage := doc.Passage(source.Span{Start: start, End: min(doc.Blocks[run.Block].End, start+longest)})
		if match := bannerPattern().FindStringSubmatchIndex(passage.Text); match != nil {
			found = append(found, doc.Widen(passage.Origin(0, bannerEnd(doc, passage, match[2], match[3]))))
		}
	}
	return found
})

// bannerEnd cuts the rest of the banner's sentence, from start to end, at a new line that may be the
// author's: one that begins with a capital, or any when the sentence has no full stop.
func bannerEnd(doc *markdown.Document, passage markdown.Passage, start, end int) int {
	unfinished := passage.Text[end-1] != '.'
	for i, r := range passage.Text[start:end] {
		if at := start + i; (unfinished || unicode.IsUpper(r)) && passage.Text[at-1] == ' ' &&
			strings.ContainsAny(passage.Origin(at-2, at+1).In(doc.Text), "\r\n") {
			return at - 1
		}
	}
	return len(strings.TrimRight(passage.Text[:end], " "))
}
