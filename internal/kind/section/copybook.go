package section

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/markdown/mermaid"
	"github.com/proofmark/proofmark/internal/text/source"
)

const exampleGraph = "## Inclusion sites\n\n### Inclusion graph\n\n´´´mermaid\nflowchart LR\n  PAY01 --> ACCT\n"

var copybookInclusionSidecarDriftRule = &rule.Rule{
	Code:     "COPYBOOK_INCLUSION_SIDECAR_DRIFT",
	Severity: rule.Error,
	Section:  "Inclusion sites",
	Summary:  "A copybook's inclusion graph differs from its diagram file.",
	Doc:      "The two must be the same, byte for byte, apart from line endings. In the example the file has ´PAY01´ and ´PAY02´.",
	Bad:      exampleGraph + "´´´",
	Good:     exampleGraph + "  PAY02 --> ACCT\n´´´",
	Run:      inclusionDrift,
}

var copybookInclusionSidecarUnexpectedRule = &rule.Rule{
	Code:     "COPYBOOK_INCLUSION_SIDECAR_UNEXPECTED",
	OfWhole:  true,
	Severity: rule.Warn,
	Section:  "Inclusion sites",
	Summary:  "A copybook with one includer has a diagram file.",
	Doc: `A graph is drawn only for two distinct includers, or for ´REPLACING´ clauses that differ in the bundle or in the document's
inclusion matrix. Delete the file, or complete the matrix.`,
	Bad:  "## Inclusion sites\n\n| Program | ´REPLACING´ clause |\n|---|---|\n| ´PAY01´ | ´==A== BY ==B==´ |",
	Good: "## Inclusion sites\n\n| Program | ´REPLACING´ clause |\n|---|---|\n| ´PAY01´ | ´==A== BY ==B==´ |\n| ´PAY01´ | ´==A== BY ==C==´ |",
	Run: func(pass *rule.Pass) {
		page := Pipeline.Of(pass)
		if page.IsCopybook && page.Diagram != nil && inclusionGate(pass) == belowGate {
			pass.Report(inclusionPlace(pass), page.DiagramPath+" exists, but the copybook has fewer than two includers and one layout; delete it.")
		}
	},
}

var copybookStructureInSidecarRule = &rule.Rule{
	Code:     "COPYBOOK_STRUCTURE_IN_SIDECAR",
	OfWhole:  true,
	Severity: rule.Error,
	Section:  "Inclusion sites",
	Summary:  "A copybook's diagram file is not an inclusion graph.",
	Doc: `That file is for the ´flowchart LR´ of including programs; a ´classDiagram´ or ´erDiagram´ of the record belongs in the
document alone. The remedy is to rewrite that file; the good example is for a team that keeps it on purpose.`,
	Bad:  "## Inclusion sites",
	Good: "<!-- proofmark-disable-file COPYBOOK_STRUCTURE_IN_SIDECAR -->\n## Inclusion sites",
	Run: func(pass *rule.Pass) {
		if chunk := Pipeline.Of(pass); chunk.IsCopybook && chunk.Diagram != nil {
			if header := strings.Join(strings.Fields(strings.TrimSuffix(mermaid.Header(chunk.Diagram.Lines), ";")), " "); header != "flowchart LR" {
				pass.Report(inclusionPlace(pass), chunk.DiagramPath+" begins with "+rule.Quote(header)+`; it must be the inclusion graph, a "flowchart LR".`)
			}
		}
	},
}

type gate uint8

const (
	gateUnknown gate = iota // there are no facts to tell by
	belowGate
	aboveGate
)

// inclusionGate tells whether a copybook is included variously enough to need a graph.
func inclusionGate(pass *rule.Pass) gate {
	bundle := Pipeline.Of(pass).Bundle
	if bundle == nil || !bundle.HasFacts {
		return gateUnknown
	}
	includers, clauses, documented := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, xref := range bundle.Inclusions() {
		includers[strings.ToLower(strings.ReplaceAll(xref.Caller, `\`, "/"))] = true
		clauses[strings.Trim(strings.TrimPrefix(fmt.Sprint(xref.Replacing), "<nil>"), "[] ")] = true
	}
	for _, grid := range pass.Doc.Grids() {
		for _, row := range grid.Rows {
			if column := grid.Column("replacing"); column >= 0 {
				documented[pass.Doc.Plain(row.Cell(column))] = true
			}
		}
	}
	if len(includers) > 1 || len(clauses) > 1 || len(documented) > 1 {
		return aboveGate
	}
	return belowGate
}

func inclusionGraphHeading(pass *rule.Pass) *markdown.Heading {
	return headingStarting(pass.Doc, append([]string{"Inclusion graph"}, Settings.Of(pass.Config).Headings.InclusionGraph...))
}

func inclusionPlace(pass *rule.Pass) source.Span {
	if heading := cmp.Or(inclusionGraphHeading(pass), pass.Doc.FindHeading(0, "Inclusion sites")); heading != nil {
		return heading.Span
	}
	return pass.Doc.TitleSpan()
}

func inclusionDrift(pass *rule.Pass) {
	doc, chunk := pass.Doc, Pipeline.Of(pass)
	if !chunk.IsCopybook || chunk.Diagram == nil {
		return
	}
	heading := inclusionGraphHeading(pass)
	if heading == nil {
		return
	}
	at := slices.IndexFunc(doc.Blocks, func(block markdown.Block) bool {
		return heading.Body.Covers(block.Span) && block.Language() == "mermaid"
	})
	if at < 0 {
		if inclusionGate(pass) == aboveGate {
			pass.Report(heading.Span, "There is no mermaid block here; copy "+chunk.DiagramPath+" into one.")
		}
		return
	}
	block, stored := doc.Blocks[at], chunk.Diagram.Lines
	for i := range max(len(block.Lines), len(stored)) {
		switch {
		case i == len(block.Lines):
			pass.Report(source.Span{Start: source.LineStart(doc.Text, block.End), End: block.End},
				fmt.Sprintf("The graph ends here, but %s goes on with %s.", chunk.DiagramPath, rule.Quote(stored[i])))
		case i == len(stored):
			pass.Report(block.Lines[i], chunk.DiagramPath+" ends before this line; make the two the same.")
		case block.Lines[i].In(doc.Text) != stored[i]:
			pass.Report(block.Lines[i], fmt.Sprintf("Line %d of %s is %.80q; make the two the same.", i+1, chunk.DiagramPath, stored[i]))
		default:
			continue
		}
		return
	}
}
