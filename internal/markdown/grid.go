package markdown

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/source"
)

// Grid is a table, written in Markdown or in HTML.
type Grid struct {
	source.Span
	IsHTML bool
	Header []string // the first row, as plain text in lower case
	Head   Row
	Rows   []Row
}

// Row is a row of a table.
type Row struct {
	source.Span
	Cells []source.Span
}

// Cell returns a cell's content, or an empty span for a column that the row lacks.
func (r Row) Cell(column int) source.Span {
	if column < 0 || column >= len(r.Cells) {
		return source.At(r.End)
	}
	return r.Cells[column]
}

// Column returns the index of the first column whose header begins with one of the lower-case names, or -1.
func (g *Grid) Column(names ...string) int {
	return slices.IndexFunc(g.Header, func(header string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(header, name) })
	})
}

// Grids returns the document's tables, by position.
func (d *Document) Grids() []Grid {
	var grids []Grid
	for _, block := range d.Blocks {
		switch block.Kind {
		case Table:
			grids = append(grids, Grid{Span: block.Span})
		case TableRow:
			grids[len(grids)-1].Rows = append(grids[len(grids)-1].Rows, Row{Span: block.Span})
		case TableCell:
			rows := grids[len(grids)-1].Rows
			rows[len(rows)-1].Cells = append(rows[len(rows)-1].Cells, block.Span)
		}
	}
	elements, _ := d.Elements()
	owners := make([]int, len(elements)) // for each element, 1 + the index of the table that it is part of
	for i, element := range elements {
		if element.Open.Name == "table" {
			grids = append(grids, Grid{Span: element.Span, IsHTML: true})
			owners[i] = len(grids)
		} else if element.Parent >= 0 {
			owners[i] = owners[element.Parent]
		}
		if owners[i] == 0 {
			continue
		}
		switch grid := &grids[owners[i]-1]; element.Open.Name {
		case "tr":
			grid.Rows = append(grid.Rows, Row{Span: element.Span})
		case "td", "th":
			if n := len(grid.Rows); n > 0 {
				grid.Rows[n-1].Cells = append(grid.Rows[n-1].Cells, element.Content)
			}
		}
	}
	grids = slices.DeleteFunc(grids, func(grid Grid) bool { return grid.Rows == nil })
	for i := range grids {
		grid := &grids[i]
		grid.Head, grid.Rows = grid.Rows[0], grid.Rows[1:]
		for _, cell := range grid.Head.Cells {
			grid.Header = append(grid.Header, strings.ToLower(d.Plain(cell)))
		}
	}
	slices.SortFunc(grids, func(a, b Grid) int { return a.Start - b.Start })
	return grids
}
