package section

import (
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
)

var missingSrcFootnotesRule = &rule.Rule{
	Code:     "MISSING_SRC_FOOTNOTES",
	OfWhole:  true,
	Severity: rule.Error,
	Summary:  "Nothing in the document cites the source.",
	Doc:      "With ´require_citations´, claims carry ´[^src-N]´ references. Definitions alone do not count.",
	Bad:      "# 3. B200-CHECK-LIMIT\n\nThe limit is checked first.",
	Good:     "# 3. B200-CHECK-LIMIT\n\nThe limit is checked first.[^src-1]\n\n## Sources\n\n[^src-1]: ´PAY01.cbl´ L10–L20",
	Run:      missingSourceFootnotes,
}

func missingSourceFootnotes(pass *rule.Pass) {
	cites := func(ref markdown.FootnoteRef) bool { return ref.Label.IsSource() }
	if Pipeline.Of(pass).Thresholds.RequireCitations && !slices.ContainsFunc(pass.Doc.FootnoteRefs, cites) {
		pass.Report(pass.Doc.TitleSpan(), "No claim cites the source; add [^src-N] footnotes.")
	}
}
