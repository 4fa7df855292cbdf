package pipeline

import (
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// templateValue matches the fixed values that the templates prescribe for columns such as Kind and Mode.
var templateValue = lazy.Regexp(`^(?:PERFORM(?: (?:THRU|VARYING|UNTIL|TIMES))?|GO TO|FALL-THROUGH|DECLARATIVES|CALL|COPY|EXEC (?:SQL|CICS)|` +
	`(?:CICS|DB2|MQ)-[A-Z-]+|FILE-(?:WRITE|DELETE)|RETURN-CODE-SET|CALL-WITH-SIDE-EFFECT|INIT|OUT|MOD|` +
	`FILE|WORKING-STORAGE|LOCAL-STORAGE|LINKAGE|PROCEDURE|REDEFINES|OCCURS|DEPENDING(?: ON)?|EXTERNAL|GLOBAL|VALUE|USAGE)$`)

// IsTemplateTerm reports whether a word is one of the templates' fixed values.
func IsTemplateTerm(word string) bool { return templateValue().MatchString(word) }

// IsTemplateValue reports whether the text at span is such a value, standing where the templates put
// it without backticks: in a table cell with no prose, or as the label of a list item.
func IsTemplateValue(doc *markdown.Document, run markdown.Run, span source.Span) bool {
	block := &doc.Blocks[run.Block]
	const longestCell = 80
	inCell := block.Kind == markdown.TableCell && block.Len() <= longestCell && !strings.ContainsFunc(block.In(doc.Text), unicode.IsLower)
	isLabel := block.Context.Has(markdown.InList) && block.Start == span.Start && strings.HasPrefix(doc.Text[span.End:], ": `")
	return (inCell || isLabel) && IsTemplateTerm(span.In(doc.Text))
}
