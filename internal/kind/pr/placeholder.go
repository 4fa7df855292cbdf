package pr

import (
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

var placeholderRule = &rule.Rule{
	Code:     "PR_PLACEHOLDER",
	Severity: rule.Error,
	Group:    rule.StructureGroup,
	Summary:  "A placeholder was left in.",
	Doc:      "Reports a draft's ´{{TODO: …}}´, and ´OWNER/REPO´, ´COMMIT_SHA´, ´FULL_SHA´ and ´#N´ in text and addresses, but not in code.",
	Bad:      "Retries now back off.\n\nFixes #N",
	Good:     "Retries now back off.\n\nFixes #12",
	Run:      placeholder,
}

var placeholders = []string{"OWNER/REPO", "COMMIT_SHA", "FULL_SHA", "#N"}

func placeholder(pass *rule.Pass) {
	doc := pass.Doc
	isWordByte := func(at int) bool {
		return at >= 0 && at < len(doc.Text) && strings.IndexByte("_$abcdefghijklmnopqrstuvwxyz0123456789", byte(unicode.ToLower(rune(doc.Text[at])))) >= 0
	}
	for _, name := range placeholders {
		for from := 0; ; {
			at := strings.Index(doc.Text[from:], name)
			if at < 0 {
				break
			}
			span := source.Span{Start: from + at, End: from + at + len(name)}
			from = span.End
			if isWordByte(span.Start-1) || isWordByte(span.End) || strings.HasPrefix(doc.Text[span.Start:], "#N/A") {
				continue
			}
			link, runs := Body.Of(pass).LinkIn(span), doc.RunsIn(span)
			inAddress := link != nil && link.Destination.Covers(span) || len(runs) == 1 && runs[0].Kind == markdown.URL
			// A PR may well be about a variable of that name.
			if inAddress || len(runs) == 1 && runs[0].Kind == markdown.Text && (name == "#N" || !Request.Of(pass).Mentions(name)) {
				pass.Report(span, name+" is a placeholder; put the real value in its place.")
			}
		}
	}
	for _, run := range doc.Runs {
		if run.Kind == markdown.Placeholder && strings.HasPrefix(run.In(doc.Text), prbody.PlaceholderPrefix) {
			pass.Report(run.Span, "This is a placeholder; fill it in, or remove it.")
		}
	}
}
