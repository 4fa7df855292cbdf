package reqset

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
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
	tableHeading = lazy.Regexp(`^(?:[\d.]+ |DB-[A-Z\d-]+:? )?(?i:(?:table|bảng):? )?([A-Za-z]\w*)(?: [Tt]able)?(?: [(—–-].*)?$`)
	createTable  = lazy.Regexp("(?i)create (?:table|(?:or replace |materialized )?view) (?:if not exists )?(?:[\\w\"`[\\]]+\\.)*[\"`[]?(\\w+)")
	sqlColumn    = lazy.Regexp("[(,\r\n][ \t]*[\"`[]?(\\w+)[\"`\\]]?[ \t]+(\\w+)")
	entity       = lazy.Regexp(`^\s*(\w+) *\{\s*$`)
	tableName    = lazy.Regexp(`^[a-z][a-z\d_]+$`)
	remark       = lazy.Regexp(`\([^)]*\)`)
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
	if r.Type == Schema {
		r.readSQL()
		r.readDiagrams()
	}
	for _, run := range doc.Runs {
		if r.Type == Story && run.Kind == markdown.Code {
			outer := doc.Outer(run)
			before := strings.ToLower(doc.Text[max(outer.Start-12, 0):outer.Start])
			if (strings.HasSuffix(before, "table ") || strings.HasSuffix(before, "bảng ") || strings.HasPrefix(doc.Text[outer.End:], " table")) &&
				tableName().MatchString(run.In(doc.Text)) && !r.isOnScreen(outer) {
				r.TableUses = append(r.TableUses, Named{run.Span, run.In(doc.Text)})
			}
		}
	}
}

// readSQL reads every fence, since SQL fences have many language names, or none.
func (r *reader) readSQL() {
	text := r.Doc.Text
	for _, block := range r.Doc.Blocks {
		if block.Kind != markdown.Fence {
			continue
		}
		matches := createTable().FindAllStringSubmatchIndex(block.In(text), -1)
		for i, match := range matches {
			name, end := source.Span{Start: block.Start + match[2], End: block.Start + match[3]}, block.End
			if i+1 < len(matches) {
				end = block.Start + matches[i+1][0]
			}
			table := strings.ToLower(name.In(text))
			r.Tables = append(r.Tables, Named{name, table})
			statement, _, _ := strings.Cut(text[name.End:end], ";")
			for _, column := range sqlColumn().FindAllStringSubmatchIndex(statement, -1) {
				at, kind := source.Span{Start: name.End + column[2], End: name.End + column[3]}, source.Span{Start: name.End + column[4], End: name.End + column[5]}
				// MySQL's booleans are TINYINT.
				if typed := strings.ToLower(kind.In(text)); typeClasses[typed] != "" && typed != "tinyint" {
					r.Fields = append(r.Fields, Field{Named{at, foldField(at.In(text))}, table, kind.In(text), typeClasses[typed], kind})
				}
			}
		}
	}
}

// readDiagrams takes Mermaid entities as tables only if the file defines no others, since a diagram may also show other schemas' tables.
func (r *reader) readDiagrams() {
	if len(r.Tables) > 0 {
		return
	}
	for _, block := range r.Doc.Blocks {
		if block.Language() != "mermaid" || !strings.Contains(block.In(r.Doc.Text), "erDiagram") {
			continue
		}
		for _, line := range block.Lines {
			if match := entity().FindStringSubmatch(line.In(r.Doc.Text)); match != nil {
				r.Tables = append(r.Tables, Named{line, strings.ToLower(match[1])})
			}
		}
	}
}

func foldField(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "") }

func (r *reader) readFields(grid markdown.Grid, name, kind int) {
	table, heading, known := "", r.Doc.HeadingAbove(grid.Start), len(r.Fields)
	if r.Type == Schema && heading != nil {
		// The table's name is in the heading over "Columns".
		for level, isPart := heading.Level, heading.Is("Columns", "Fields", "Attributes"); isPart && heading.Level >= level && heading.Start > 0; {
			above := r.Doc.HeadingAbove(heading.Start - 1)
			if above == nil {
				break
			}
			heading = above
		}
		if match := tableHeading().FindStringSubmatch(heading.Title); match != nil {
			table = strings.ToLower(match[1])
		}
	}
	for _, row := range grid.Rows {
		typed := r.Doc.Plain(row.Cell(kind))
		base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(typed), "(", " "), " ")
		if class := typeClasses[base]; class != "" {
			r.Fields = append(r.Fields, Field{Named{row.Cell(name), foldField(r.Doc.Plain(row.Cell(name)))}, table, typed, class, row.Cell(kind)})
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
	list, at := remark().ReplaceAllStringFunc(passage.Text, func(text string) string { return strings.Repeat(" ", len(text)) }), 0
	for item := range strings.SplitSeq(list, ",") {
		if name := strings.TrimSpace(item); tableName().MatchString(name) && name != "none" {
			start := at + strings.Index(item, name)
			r.TableUses = append(r.TableUses, Named{passage.Origin(start, start+len(name)), name})
		}
		at += len(item) + len(",")
	}
}
