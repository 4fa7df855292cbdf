package section

import "github.com/proofmark/proofmark/internal/analysis/rule"

var missingDiagramRule = &rule.Rule{
	Code:     "MISSING_DIAGRAM",
	OfWhole:  true,
	Severity: rule.Warn,
	Summary:  "The section doc has no diagram file.",
	Doc: `A document in the pipeline's layout has one at ´docs/_shared/FILE.EXT/diagrams/section-STEM.mmd´, or where its bundle
says. A copybook needs none unless it has two includers or differing ´REPLACING´ clauses. The remedy is to write that file;
the good example is for a section that has no diagram on purpose.`,
	Bad:  "# 3. B200-CHECK-LIMIT",
	Good: "<!-- proofmark-disable-file MISSING_DIAGRAM -->\n# 3. B200-CHECK-LIMIT",
	Run: func(pass *rule.Pass) {
		if chunk := Pipeline.Of(pass); chunk.DiagramPath != "" && chunk.Diagram == nil && (!chunk.IsCopybook || inclusionGate(pass) == aboveGate) {
			pass.Report(pass.Doc.TitleSpan(), "The diagram "+chunk.DiagramPath+" does not exist; write it.")
		}
	},
}
