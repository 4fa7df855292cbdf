package reqset

import (
	"regexp"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/source"
)

// Field is a column or attribute with a declared type.
type Field struct {
	Named         // folded: no case and no underscores
	Table  string // in a schema
	Typed  string
	Class  string // of the type: integer, decimal, number, boolean, text, uuid or time
	TypeAt source.Span
}

var (
	tableHeading = regexp.MustCompile(`^(?:[\d.]+ |DB-[A-Z\d-]+:? )?(?i:(?:table|bảng):? )?([A-Za-z]\w*)(?: table)?(?: [(—–-].*)?$`)
	createTable  = regexp.MustCompile("(?i)create (?:table|(?:or replace |materialized )?view) (?:if not exists )?(?:\\w+\\.)?[\"`]?(\\w+)")
	tableName    = regexp.MustCompile(`^[a-z][a-z\d_]+$`)
	remark       = regexp.MustCompile(`\([^)]*\)`)
)

var typeClasses = func() map[string]string {
	classes := map[string]string{}
	for class, names := range map[string]string{
		"integer": "int integer bigint smallint tinyint serial bigserial long", "decimal": "decimal numeric float double real money", "number": "number",
		"boolean": "bool boolean", "text": "text string varchar char nvarchar enum", "uuid": "uuid guid", "time": "date time datetime timestamp timestamptz",
	} {
		for name := range strings.FieldsSeq(names) {
			classes[name] = class
		}
	}
	return classes
}()

// Agrees reports whether two types can be the same field's. JSON carries IDs, times and money as text.
func (f Field) Agrees(other Field) bool {
	pair := []string{f.Class, other.Class}
	slices.Sort(pair)
	return f.Class == other.Class || slices.Contains([]string{"text time", "text uuid", "decimal text", "integer number", "decimal number"}, strings.Join(pair, " "))
}

func (r *reader) readTables() {
	doc := r.Doc
	for _, grid := range r.Grids {
		name, kind := grid.Column("column", "field", "name", "attribute", "property", "param", "trường", "cột"), grid.Column("type", "data type", "kiểu")
		if name >= 0 && kind >= 0 {
			r.readFields(grid, name, kind)
		}
		if column := grid.Column("db table", "table", "database table", "bảng db"); r.Type == Matrix && column >= 0 {
			for _, row := range grid.Rows {
				r.readTableList(row.Cell(column))
			}
		}
	}
	for _, block := range doc.Blocks {
		if r.Type == Schema && block.Language() == "sql" {
			for _, match := range createTable.FindAllStringSubmatchIndex(block.In(doc.Text), -1) {
				span := source.Span{Start: block.Start + match[2], End: block.Start + match[3]}
				r.Tables = append(r.Tables, Named{span, strings.ToLower(span.In(doc.Text))})
			}
		}
	}
	for _, run := range doc.Runs {
		if r.Type == Story && run.Kind == markdown.Code {
			outer := doc.Outer(run)
			before := strings.ToLower(doc.Text[max(outer.Start-12, 0):outer.Start])
			if (strings.HasSuffix(before, "table ") || strings.HasSuffix(before, "bảng ") || strings.HasPrefix(doc.Text[outer.End:], " table")) && tableName.MatchString(run.In(doc.Text)) {
				r.TableUses = append(r.TableUses, Named{run.Span, run.In(doc.Text)})
			}
		}
	}
}

func (r *reader) readFields(grid markdown.Grid, name, kind int) {
	table, heading, known := "", r.Doc.HeadingAbove(grid.Start), len(r.Fields)
	if r.Type == Schema && heading != nil {
		if match := tableHeading.FindStringSubmatch(heading.Title); match != nil {
			table = strings.ToLower(match[1])
		}
	}
	for _, row := range grid.Rows {
		typed := r.Doc.Plain(row.Cell(kind))
		base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(typed), "(", " "), " ")
		if class := typeClasses[base]; class != "" {
			folded := strings.ReplaceAll(strings.ToLower(r.Doc.Plain(row.Cell(name))), "_", "")
			r.Fields = append(r.Fields, Field{Named{row.Cell(name), folded}, table, typed, class, row.Cell(kind)})
		}
	}
	// Indexes and constraints have names and types too, but no data types.
	if table != "" && len(r.Fields) > known {
		r.Tables = append(r.Tables, Named{heading.Content, table})
	}
}

// readTableList reads "shifts (two columns), shift_breaks".
func (r *reader) readTableList(cell source.Span) {
	passage := r.Doc.Passage(cell)
	list, at := remark.ReplaceAllStringFunc(passage.Text, func(text string) string { return strings.Repeat(" ", len(text)) }), 0
	for item := range strings.SplitSeq(list, ",") {
		if name := strings.TrimSpace(item); tableName.MatchString(name) && name != "none" {
			start := at + strings.Index(item, name)
			r.TableUses = append(r.TableUses, Named{passage.Origin(start, start+len(name)), name})
		}
		at += len(item) + len(",")
	}
}
