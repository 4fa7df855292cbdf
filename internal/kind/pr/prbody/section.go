package prbody

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Section is a known section. The constants are in the order that a body has them in.
type Section int

// The known sections.
const (
	Unknown Section = iota
	Summary
	Impact
	Changes
	Context
	Details
	Diagram
	Matrix
	Citations
	Scope
	Checklist
)

// sectionNames lists each section's names. The first is the one that drafts and fixes write.
var sectionNames = [...][]string{
	Summary:   {"Summary", "TL;DR"},
	Impact:    {"Consumer Impact"},
	Changes:   {"Changes", "Changes Table", "Files Changed"},
	Context:   {"Context"},
	Details:   {"What This PR Changes"},
	Diagram:   {"Diagram", "Diff"},
	Matrix:    {"Behaviour Matrix", "Behavior Matrix"},
	Citations: {"Source Citations", "Citation Index"},
	Scope:     {"Scope and Limitations", "Scope & Limitations"},
	Checklist: {"Checklist"},
}

// Title is the section's heading, without its hashes.
func (s Section) Title() string { return sectionNames[s][0] }

// SectionOf tells which known section a heading opens.
func SectionOf(heading *markdown.Heading) Section {
	name := heading.Name()
	return Section(max(slices.IndexFunc(sectionNames[:], func(names []string) bool {
		return slices.ContainsFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
	}), 0))
}

// Heading returns the first heading of a section, or nil.
func (b *Body) Heading(section Section) *markdown.Heading {
	return b.Doc.FindHeading(0, sectionNames[section]...)
}

// PlaceOf is where a finding about a section goes: on its heading, else on the title.
func (b *Body) PlaceOf(section Section) source.Span {
	if heading := b.Heading(section); heading != nil {
		return heading.Span
	}
	return b.Doc.TitleSpan()
}
