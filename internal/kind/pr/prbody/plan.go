package prbody

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// AddTo plans content at the end of a section, adding its heading in the right place if the body lacks it.
func (b *Body) AddTo(p *fix.Plan, section Section, content string) {
	if heading := b.Heading(section); heading != nil {
		p.InsertBlock(heading.Body.End, content)
		return
	}
	at := len(b.Doc.Text)
	if i := slices.IndexFunc(b.Doc.Headings, func(h markdown.Heading) bool { return SectionOf(&h) > section && !b.IsHidden(h.Start) }); i >= 0 {
		at = b.Doc.Headings[i].Start
	}
	p.InsertBlock(at, "## "+section.Title()+"\n\n"+content)
}

// indexPlan is what the fixes of one plan add to the index.
type indexPlan struct {
	rows      []string
	hasRow    map[string]bool
	byAddress map[string]string
	highest   int
}

func (b *Body) indexPlan(p *fix.Plan) *indexPlan {
	return fix.Shared(p, func() *indexPlan {
		plan := &indexPlan{hasRow: map[string]bool{}, byAddress: map[string]string{}}
		for name, target := range b.Targets() {
			number, _ := strconv.Atoi(strings.TrimRight(name[len("SRC-"):], "abcdefghijklmnopqrstuvwxyz"))
			plan.highest = max(plan.highest, min(number, 1<<30))
			if address := target.In(b.Doc.Text); plan.byAddress[address] == "" || name < plan.byAddress[address] {
				plan.byAddress[address] = name
			}
		}
		for _, entry := range b.Entries {
			plan.hasRow[entry.Name] = true
		}
		p.Finally(func() { b.addRows(p, plan.rows) })
		return plan
	})
}

// AddEntry plans an index row for a tag, unless it has one. What the lines prove is left for the author.
func (b *Body) AddEntry(p *fix.Plan, name, file string, lines citation.Lines) {
	plan := b.indexPlan(p)
	if plan.hasRow[name] {
		return
	}
	plan.hasRow[name] = true
	if b.Index != nil && b.Index.IsHTML {
		plan.rows = append(plan.rows, "<tr><td>["+name+"]</td><td><code>"+html.EscapeString(file)+"</code>"+LinesLabel(lines)+"</td><td></td></tr>")
		return
	}
	cells, column := make([]string, 3), 1
	if b.Index != nil {
		cells, column = make([]string, len(b.Index.Header)), FileColumn(b.Index)
	}
	cells[0], cells[column] = "["+name+"]", CodeCell(file)+LinesLabel(lines)
	plan.rows = append(plan.rows, "| "+strings.Join(cells, " | ")+" |")
}

// TagFor returns the tag that links to address, planning a new one with its row if there is none.
func (b *Body) TagFor(p *fix.Plan, address, file string, lines citation.Lines) string {
	plan := b.indexPlan(p)
	if plan.byAddress[address] == "" {
		plan.highest++
		plan.byAddress[address] = "SRC-" + strconv.Itoa(plan.highest)
	}
	b.AddEntry(p, plan.byAddress[address], file, lines)
	return plan.byAddress[address]
}

func (b *Body) addRows(p *fix.Plan, rows []string) {
	switch text := b.Doc.Text; {
	case rows == nil:
	case b.Index == nil:
		b.AddTo(p, Citations, IndexHeader+"\n"+strings.Join(rows, "\n"))
	default:
		last := b.Index.Head
		if n := len(b.Index.Rows); n > 0 {
			last = b.Index.Rows[n-1]
		}
		at := b.Index.End
		if b.Index.IsHTML {
			at = len(strings.TrimRight(text[:last.End], " \t\r\n"))
		}
		// A table in a quote or list item repeats its prefix on each line.
		prefix := text[source.LineStart(text, last.Start):last.Start]
		if strings.Trim(prefix, " \t>") != "" {
			prefix = strings.Repeat(" ", len(prefix))[:min(len(prefix), 3)]
		}
		p.Replace(source.At(at), "\n"+prefix+strings.Join(rows, "\n"+prefix))
	}
}
