package writeups

import (
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/diff"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

var hunkNotInSourceRule = &rule.Rule{
	Code:       "REVIEW_HUNK_NOT_IN_SOURCE",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "A hunk's file is in this repository, and has neither its old nor its new lines.",
	Doc:        "The hunk was invented or retyped, or the file has moved on. Indentation and position do not matter, and a line of dots may stand for a gap.",
	Bad:        strings.Replace(exampleDiff, "for range attempts", "for ever", 1),
	Good:       exampleDiff,
	Run: func(pass *rule.Pass) {
		for _, hunk := range Review.Of(pass).Hunks {
			if file := reviewed.Of(pass)[hunk.File.Path()]; file != nil && !hasSide(file, hunk.Lines, diff.Added) && !hasSide(file, hunk.Lines, diff.Removed) {
				pass.Report(hunk.Head, rule.Excerpt(hunk.File.Path())+" has neither the old nor the new lines of this hunk; paste it again.")
			}
		}
	},
}

// hasSide reports whether the file has the hunk's context and its lines with the given mark.
func hasSide(file *listing.File, lines []diff.Line, mark byte) bool {
	var piece strings.Builder
	isThere := func() bool {
		code := listing.New(file.Path, strings.Trim(piece.String(), "\n")).Code()
		piece.Reset()
		return len(code) == 0 || file.Occurrences(code) != nil
	}
	for _, line := range lines {
		switch {
		case line.Mark != mark && line.Mark != diff.Context:
		case !isGap(line):
			piece.WriteString(line.Text + "\n")
		case !isThere():
			return false
		}
	}
	return isThere()
}
