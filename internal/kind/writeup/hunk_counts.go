package writeups

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/diff"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var hunkCountsRule = &rule.Rule{
	Code:       "REVIEW_HUNK_COUNTS",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A hunk's ´@@´ header disagrees with its lines.",
	Doc:        "The hunk was cut or edited after it was pasted. The fix recounts; it is safe unless a line of dots marks a gap.",
	Bad:        strings.Replace(exampleDiff, "-10,2 +10,2", "-10,7 +10,8", 1),
	Good:       exampleDiff,
	Run:        hunkCounts,
}

var headerNumbers = lazy.Regexp(`-\d+(?:,\d+)? +\+\d+(?:,\d+)?`)

func hunkCounts(pass *rule.Pass) {
	for _, hunk := range Review.Of(pass).Hunks {
		before, after := hunk.Counts()
		if !hunk.Numbered || before == hunk.Old.Count && after == hunk.New.Count {
			continue
		}
		match := headerNumbers().FindStringIndex(hunk.Head.In(pass.Doc.Text))
		numbers := source.Span{Start: hunk.Head.Start + match[0], End: hunk.Head.Start + match[1]}
		recounted := fmt.Sprintf("-%d,%d +%d,%d", hunk.Old.Start, before, hunk.New.Start, after)
		pass.Report(numbers, fmt.Sprintf("The header promises %d old and %d new lines; the hunk has %d and %d.", hunk.Old.Count, hunk.New.Count, before, after),
			fix.Replace("Recount the header", len(hunk.Lines) > 0 && !slices.ContainsFunc(hunk.Lines, isGap), numbers, recounted))
	}
}

// isGap recognises the dots by which a reviewer leaves lines out.
func isGap(line diff.Line) bool {
	text := strings.Trim(line.Text, " \t/#*[]()")
	return strings.HasPrefix(text, "...") && (len(text) == 3 || text[3] == ' ') || strings.HasPrefix(text, "…")
}
