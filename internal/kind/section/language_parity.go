package section

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
)

var languageParityRule = &rule.Rule{
	Code:     "LANGUAGE_PARITY",
	OfWhole:  true,
	Severity: rule.Warn,
	Summary:  "A translation's headings, diagrams or cited lines differ from the original's.",
	Doc: `The original is the same section in the first of the pipeline's languages. Headings are compared by level, not by their
words. In the example the original has two sections.`,
	Bad:  "# Controllo del limite\n\n## Sintesi",
	Good: "# Controllo del limite\n\n## Sintesi\n\n## Scopo",
	Run:  languageParity,
}

func languageParity(pass *rule.Pass) {
	doc, original := pass.Doc, Pipeline.Of(pass).Original
	if original == nil {
		return
	}
	own, version := pipeline.OutlineOf(doc), `the "`+original.Language+`" version`
	if !slices.Equal(own.Levels, original.Levels) {
		first, place := 0, doc.TitleSpan()
		for first < min(len(own.Levels), len(original.Levels)) && own.Levels[first] == original.Levels[first] {
			first++
		}
		if first < len(doc.Headings) {
			place = doc.Headings[first].Span
		}
		pass.Report(place, fmt.Sprintf("From heading %d on, the outline differs from that of %s, which has %s to this one's %d.",
			first+1, version, rule.Count(len(original.Levels), "heading"), len(own.Levels)))
	}
	if own.Diagrams != original.Diagrams {
		pass.Report(doc.TitleSpan(), fmt.Sprintf("This has %s; %s has %d.", rule.Count(own.Diagrams, "diagram"), version, original.Diagrams))
	}
	var differences []string
	only := func(where string, these, those []string) {
		if at := slices.IndexFunc(these, func(cited string) bool { _, shared := slices.BinarySearch(those, cited); return !shared }); at >= 0 {
			differences = append(differences, "only "+where+" cites "+rule.Excerpt(these[at]))
		}
	}
	only(version, original.Cited, own.Cited)
	only("this one", own.Cited, original.Cited)
	if differences != nil {
		place := doc.TitleSpan()
		if heading := doc.FindHeading(2, Settings.Of(pass.Config).Headings.SourcesNames()...); heading != nil {
			place = heading.Span
		}
		pass.Report(place, "The cited lines differ: "+strings.Join(differences, ", and ")+".")
	}
}
