package prdraft

import (
	"strings"

	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/markdown"
)

// template ends the draft with the repository's checklist, and with those of its headings that the draft lacks.
func (d *draft) template() {
	if d.Template == nil {
		return
	}
	var written []pullrequest.Part
	if doc, err := markdown.Parse(d.text()); err == nil {
		written = pullrequest.PartsOf(doc)
	}
	typed := func(part pullrequest.Part) string { return strings.TrimSpace(part.In(d.Template.Doc.Text)) }
	var loose []string // items whose heading is already in use, or that have none
	for parts := d.Template.Parts; len(parts) > 0; {
		heading, hasHeading := parts[0], parts[0].IsHeading
		if hasHeading {
			parts = parts[1:]
		}
		var items []string
		for ; len(parts) > 0 && !parts[0].IsHeading; parts = parts[1:] {
			items = append(items, typed(parts[0]))
		}
		switch {
		case !hasHeading || heading.IsIn(written):
			loose = append(loose, items...)
		case items != nil:
			d.add(typed(heading), strings.Join(items, "\n"))
		case !heading.Optional && d.Tier.AtLeast(pullrequest.Simple):
			d.add(typed(heading), prbody.Placeholder("what the template asks for here"))
		}
	}
	if loose == nil {
		return
	}
	// The template's own checklist, if it came last, takes them.
	if last := len(d.blocks) - 1; strings.Contains(d.blocks[last-1], prbody.Checklist.Title()) && strings.Contains(d.blocks[last], "[ ]") {
		d.blocks[last] += "\n" + strings.Join(loose, "\n")
		return
	}
	d.section(prbody.Checklist, strings.Join(loose, "\n"))
}
