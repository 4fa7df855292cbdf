package packet

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/kind/general"
	"github.com/proofmark/proofmark/internal/kind/pr"
	"github.com/proofmark/proofmark/internal/kind/pr/audit"
)

// page is all that a packet holds of one document.
type page struct {
	document
	text, sources string
	known         pageFindings
	rules         []*rule.Rule // those that are active for it
	notes         []string
	err           error
}

type pageFindings struct {
	Page     string       `json:"page"`
	Findings []mechanical `json:"findings"`
	Manual   []question   `json:"manual,omitempty"`
	// Links are kept out of the page's text, where they would get into quotes.
	Links []link `json:"links,omitempty"`
}

type mechanical struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Section  string `json:"section"`
	Line     int    `json:"line"`
	Text     string `json:"text"`
}

type question struct {
	Code    string       `json:"code"`
	Status  audit.Status `json:"status"`
	Message string       `json:"message"`
}

type link struct {
	Text string `json:"text"`
	To   string `json:"to"`
}

func (c *creation) page(ctx context.Context, d document) *page {
	p := &page{document: d, known: pageFindings{Page: d.Name, Findings: []mechanical{}}}
	if isPlainText(d.Path) {
		p.Kind, p.text = general.Name, d.input.Text
		p.notes = []string{"pages that were .txt files are as they came; no rule has checked them, and they have no screenshots"}
		return p
	}
	result, err := c.Engine.Check(ctx, d.input)
	p.err = err
	if err != nil {
		return p
	}
	body, err := render(d.input.Text, result.Doc.Dialect)
	p.err = err
	if err != nil {
		return p
	}
	p.Kind, p.text, p.sources = result.Kind, plainText(body), citedLines(result)
	p.HasSources = p.sources != ""
	p.notes = slices.Clone(result.Skipped)
	for _, notice := range result.Notices {
		p.notes = append(p.notes, d.Path+": "+notice)
	}
	for _, err := range slices.Concat(result.Broken, result.Panics) {
		p.notes = append(p.notes, "checked in part: "+err.Error())
	}
	p.known.fill(result)
	p.rules = slices.Clone(c.Engine.Catalog.Rules)
	own, _ := c.Engine.TeamRules(filepath.Dir(d.input.Path)) // the result has the broken ones
	for _, each := range own {
		if each.Definition.Status == customrule.Active {
			p.rules = append(p.rules, each.Rule)
		}
	}
	p.rules = slices.DeleteFunc(p.rules, func(r *rule.Rule) bool { return !r.AppliesTo(result.Kind) || result.WhySkipped(r) != "" })
	return p
}

func (known *pageFindings) fill(result *engine.Result) {
	doc := result.Doc
	for _, f := range result.Findings {
		if !f.Rule.ByReviewer { // each reviewer judges afresh
			known.Findings = append(known.Findings, mechanical{f.Rule.Code, f.Severity.String(), f.Message, f.Section, doc.Mapper().LineOf(f.Start) + 1, rule.Excerpt(f.In(doc.Text))})
		}
	}
	if result.Kind == pr.Name {
		for _, item := range audit.ManualItems {
			known.Manual = append(known.Manual, question{item.Code, item.Status, item.Reason})
		}
	}
	for _, each := range doc.Links {
		if label := doc.Plain(each.Label); label != "" && !each.IsImage {
			known.Links = append(known.Links, link{label, each.Destination.In(doc.Text)})
		}
	}
}

// citedLines lists the lines behind each citation, under the citation as the page has it.
func citedLines(result *engine.Result) string {
	const aroundSymbol = 30 // lines from its first mention
	var out strings.Builder
	seen := map[string]bool{}
	for _, verdict := range claim.Citations.Of(result) {
		doc, file, ranges := result.Doc, verdict.File, verdict.Lines()
		typed := strings.Join(strings.Fields(verdict.In(doc.Text)), " ")
		for _, note := range doc.FootnoteDefs {
			if note.Covers(verdict.Span) && !verdict.Covers(note.Marker) {
				typed = note.Marker.In(doc.Text) + " " + typed
			}
		}
		if seen[verdict.Name+typed] || file == nil && !verdict.IsExplicit() {
			continue
		}
		seen[verdict.Name+typed] = true
		fmt.Fprintf(&out, "== %s\n", typed)
		if file == nil {
			out.WriteString("(not available: the file was not found)\n\n")
			continue
		}
		if verdict.HasDrifted() {
			out.WriteString("(the file has changed since this was cited; these are today's lines)\n")
		}
		if len(ranges) == 0 && verdict.Symbol != "" {
			if names := file.SplitNames(verdict.Symbol); names != nil {
				if at := file.LinesWith(names[len(names)-1]); len(at) > 0 {
					ranges = []citation.Lines{{First: at[0], Last: min(at[0]+aroundSymbol, len(file.Lines))}}
				}
			}
		}
		if len(ranges) == 0 {
			out.WriteString("(not available: it names no lines)\n")
		}
		for _, lines := range ranges {
			fmt.Fprintf(&out, "-- %s, %s\n", verdict.Name, citation.Describe([]citation.Lines{lines}))
			for n := max(lines.First, 1); n <= min(lines.Last, len(file.Lines)); n++ {
				fmt.Fprintf(&out, "%5d | %s\n", n, file.Lines[n-1])
			}
			if !file.Holds(lines.First, lines.Last) {
				fmt.Fprintf(&out, "(not available: the file has %s)\n", rule.Count(len(file.Lines), "line"))
			}
		}
		out.WriteString("\n")
	}
	return out.String()
}
