package section

import (
	"slices"
	"sort"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// part is the Summary or the Purpose, measured. Its heading is nil when the document lacks it.
type part struct {
	heading   *markdown.Heading
	words     []markdown.Word // those that count
	sentences []source.Span
}

var (
	summary = rule.Share(func(pass *rule.Pass) part { return measure(pass, Settings.Of(pass.Config).Headings.SummaryNames()) })
	purpose = rule.Share(func(pass *rule.Pass) part { return measure(pass, Settings.Of(pass.Config).Headings.PurposeNames()) })
)

// measure leaves the generator's banner out, so that removing it changes no count.
func measure(pass *rule.Pass, names []string) part {
	doc := pass.Doc
	heading := doc.FindHeading(2, names...)
	if heading == nil {
		return part{}
	}
	skipped := banners(pass)
	inBanner := func(span source.Span) bool {
		i := sort.Search(len(skipped), func(i int) bool { return skipped[i].End > span.Start })
		return i < len(skipped) && skipped[i].Start <= span.Start
	}
	words := slices.DeleteFunc(slices.Clone(doc.WordsIn(heading.Body)), func(word markdown.Word) bool {
		return !doc.Counts(word) || inBanner(word.Span())
	})
	sentences := doc.Sentences(heading.Body, func(context markdown.Context) bool {
		return context.IsCounted() && !context.Has(markdown.InHeading)
	})
	return part{heading, words, slices.DeleteFunc(sentences, inBanner)}
}

// reportMissing puts the finding on a heading of that name at another level, else on the title.
func reportMissing(pass *rule.Pass, names []string, advice string) {
	if misplaced := pass.Doc.FindHeading(0, names...); misplaced != nil {
		pass.Report(misplaced.Span, `This must be a second-level heading: "## `+names[0]+`".`)
		return
	}
	pass.Report(pass.Doc.TitleSpan(), `There is no "## `+names[0]+`"; `+advice)
}

// goodPurpose meets the default thresholds, for the rules' examples.
const goodPurpose = `## Purpose

Every card payment is compared with the credit limit that the customer agreed with the bank. The check
runs before any money moves, so that a refusal never has to be reversed. A payment that would take the
balance past the limit is turned down, and the reason is kept for the call centre. All other payments go
on to posting unchanged. This protects the bank from unplanned lending, and it protects customers from
fees that they did not expect to pay.`
