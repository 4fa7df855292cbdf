package requirements

import (
	"fmt"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
)

var tableMissingRule = &rule.Rule{
	Code:     "REQ_TABLE_MISSING",
	Severity: rule.Error,
	Summary:  "A story or the matrix names a table that no schema defines.",
	Doc:      "In a story it is a backticked name beside the word \"table\", unless the sentence is about the screen; in the matrix, an entry of a column of tables. The rule is silent in a set with no schema.",
	Bad:      "It is kept in the ´payment´ table.",
	Good:     "It is kept in the ´payments´ table.",
	Run: func(pass *rule.Pass) {
		member := Membership.Of(pass)
		for _, use := range member.Artifact.TableUses {
			if member.Set.Has(reqset.Schema) && !member.Set.HasTable(use.Name) {
				ending, fixes := didYouMean(pass, use.Span, use.Name, member.Set.TableNames)
				pass.Report(use.Span, "No schema defines the table "+rule.Excerpt(use.Name)+ending, fixes...)
			}
		}
	},
}

var fieldMismatchRule = &rule.Rule{
	Code:     "REQ_FIELD_MISMATCH",
	Severity: rule.Warn,
	Summary:  "An artifact and the schema disagree on a field's type.",
	Doc: `Fields are read from tables with a name and a type column; ´camelCase´ and ´snake_case´ are one name. A field is reported when
no column of that name agrees with it. Text agrees with IDs, times and decimals, which JSON carries as text.`,
	Bad:  "| Field | Type |\n|---|---|\n| amountCents | boolean |",
	Good: "| Field | Type |\n|---|---|\n| amountCents | integer |",
	Run:  fieldMismatch,
}

func fieldMismatch(pass *rule.Pass) {
	member := Membership.Of(pass)
	for _, field := range member.Artifact.Fields {
		var other *reqset.Column
		columns := member.Set.Columns(field.Name)
		for i := range columns {
			// Within schemas, only the same table's column is the same field.
			if column := &columns[i]; column.In != member.Artifact && (member.Artifact.Type != reqset.Schema || column.Table == field.Table && field.Table != "") {
				other = column
				if column.Agrees(field) {
					other = nil
					break
				}
			}
		}
		if other != nil {
			pass.Report(field.TypeAt, fmt.Sprintf("%s is %s here, but %s at %s.",
				rule.Excerpt(pass.Doc.Plain(field.Span)), rule.Excerpt(field.Typed), rule.Excerpt(other.Typed), other.In.Place(other.Start)))
		}
	}
}
