package fix

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Sources says what counts as a document's Sources block.
type Sources struct {
	Names []string
	// Strict demands an H2 with one of Names. Otherwise any heading that introduces the definitions will do.
	Strict bool
}

// renamedToSources are the headings that the fix renames when the definitions are under them.
var renamedToSources = []string{"Sources", "Citations", "References", "Footnotes"}

// Find returns the heading of the Sources block, or nil.
func (s Sources) Find(doc *markdown.Document) *markdown.Heading {
	if heading := doc.FindHeading(2, s.Names...); heading != nil || s.Strict {
		return heading
	}
	first := FirstSourceDefinition(doc)
	if first == nil {
		return doc.FindHeading(0, s.Names...)
	}
	for i := range doc.Headings {
		heading := &doc.Headings[i]
		if heading.Body.Covers(first.Span) && (heading.Is(s.Names...) || heading.Level > 1 && introducesFootnotes(doc, heading)) {
			return heading
		}
	}
	return nil
}

func introducesFootnotes(doc *markdown.Document, heading *markdown.Heading) bool {
	// A heading directly above a definition introduces it, whatever its language.
	if next := doc.Blocks[heading.Block].After; next < len(doc.Blocks) && doc.Blocks[next].Kind == markdown.Footnote {
		return true
	}
	return heading.Is(renamedToSources...) ||
		heading.Is("Source", "Source citations", "Source references", "Notes", "Endnotes", "Bibliography", "Evidence")
}

// FirstSourceDefinition returns the first [^src-N] definition, or nil.
func FirstSourceDefinition(doc *markdown.Document) *markdown.FootnoteDef {
	if i := slices.IndexFunc(doc.FootnoteDefs, func(def markdown.FootnoteDef) bool { return def.Label.IsSource() }); i >= 0 {
		return &doc.FootnoteDefs[i]
	}
	return nil
}

// AddSources returns the fix for a document that has no Sources block.
func AddSources(doc *markdown.Document, sources Sources) Fix {
	title := "Add the Sources block"
	if heading := headingToRename(doc); heading != nil {
		title = `Rename "` + heading.Title + `" to "## Sources"`
	}
	first := FirstSourceDefinition(doc)
	return Fix{Title: title, Safe: first == nil || !doc.IsEnclosed(first.Start), Plan: func(p *Plan) { p.sources.want(sources) }}
}

func headingToRename(doc *markdown.Document) *markdown.Heading {
	first, inMeasured := FirstSourceDefinition(doc), false
	for i := range doc.Headings {
		heading := &doc.Headings[i]
		// A change of level would move the headings that follow, or take words out of a section that is measured.
		if heading.Level <= 2 {
			inMeasured = heading.Is("Summary", "TL;DR", "Purpose")
		}
		mustKeepLevel := i == 0 || i < len(doc.Headings)-1 || inMeasured
		if heading.Level != 2 && mustKeepLevel || !heading.Is(renamedToSources...) {
			continue
		}
		if first != nil && heading.Body.Covers(first.Span) || first == nil && source.IsBlank(heading.Body.In(doc.Text)) {
			// Only plain text can be replaced without loss.
			if runs := doc.RunsIn(heading.Content); len(runs) == 1 && !runs[0].Context.Has(markdown.InLink) {
				return heading
			}
		}
	}
	return nil
}

// sourcesPlan is what the fixes of one plan want of the Sources block.
type sourcesPlan struct {
	wanted    *Sources
	added     []*newFootnote
	footnotes *footnoteIndex
}

type newFootnote struct {
	text     string
	wantedBy []int // fixes
}

func (s *sourcesPlan) want(sources Sources) { s.wanted = &sources }

// withSources adds to edits those that provide the Sources block and its new definitions.
func (p *Plan) withSources(edits []source.Edit, dropped map[int]bool, newline string) []source.Edit {
	if p.sources.wanted == nil {
		return edits
	}
	var definitions []string
	for _, added := range p.sources.added {
		if slices.ContainsFunc(added.wantedBy, func(fix int) bool { return !dropped[fix] }) {
			definitions = append(definitions, added.text)
		}
	}
	var own []source.Edit
	heading := p.sources.wanted.Find(p.doc)
	if heading == nil {
		heading = headingToRename(p.doc)
		if heading != nil {
			own = renameHeading(p.doc, heading, newline)
		}
	}
	if heading == nil {
		own, edits = gather(p.doc, edits, definitions, newline)
	} else if len(definitions) > 0 {
		own = append(own, insertAfter(p.doc, endOfSources(p.doc, heading), definitions, newline))
	}
	slices.SortStableFunc(own, byPosition)
	return mergeEdits(edits, own)
}

// mergeEdits keeps all of main, and the edits in others that overlap none of it. A dropped fix
// keeps its finding, so it is tried again in the next round.
func mergeEdits(others, main []source.Edit) []source.Edit {
	merged := make([]source.Edit, 0, len(others)+len(main))
	for _, edit := range main {
		for ; len(others) > 0 && others[0].End <= edit.Start; others = others[1:] {
			merged = append(merged, others[0])
		}
		for len(others) > 0 && others[0].Start < edit.End {
			others = others[1:]
		}
		merged = append(merged, edit)
	}
	return append(merged, others...)
}

// renameHeading renames a heading to Sources and updates the document's own links to it. It keeps
// the old anchor for links from other pages.
func renameHeading(doc *markdown.Document, heading *markdown.Heading, newline string) []source.Edit {
	edit := source.Edit{Span: doc.Blocks[heading.Block].Span, Text: "## Sources"}
	newTitle := "Sources"
	run := doc.RunsIn(heading.Content)[0]
	if at := strings.Index(run.In(doc.Text), heading.Name()); heading.Level == 2 && at >= 0 {
		edit = source.Edit{Span: source.Span{Start: run.Start + at, End: run.Start + at + len(heading.Name())}, Text: "Sources"}
		newTitle = strings.Replace(heading.Title, heading.Name(), "Sources", 1)
	}
	edits := []source.Edit{edit}
	oldAnchor := anchorOf(heading.Title)
	if oldAnchor != anchorOf(newTitle) && !strings.Contains(heading.Title, "{#") {
		at := max(source.LineStart(doc.Text, heading.Start), doc.BodyStart)
		anchor := blankLineBefore(doc, at, newline) + `<a id="` + oldAnchor[len("#"):] + `"></a>` + newline + newline
		edits = append(edits, source.Edit{Span: source.At(at), Text: anchor})
	}
	for _, link := range doc.Links {
		if !link.ByReference && strings.EqualFold(link.Destination.In(doc.Text), oldAnchor) {
			edits = append(edits, source.Edit{Span: link.Destination, Text: anchorOf(newTitle)})
		}
	}
	return edits
}

// anchorOf returns the link to a heading, as GitHub forms it.
func anchorOf(title string) string {
	return "#" + strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// endOfSources returns the block that new definitions follow: the section's last definition, else
// its last block before any subheading.
func endOfSources(doc *markdown.Document, heading *markdown.Heading) *markdown.Block {
	last, inSubsection := &doc.Blocks[heading.Block], false
	for i := last.After; i < len(doc.Blocks); i = doc.Blocks[i].After {
		block := &doc.Blocks[i]
		if block.Start >= min(heading.Body.End, doc.AppendAt) {
			break
		}
		inSubsection = inSubsection || block.Kind == markdown.HeadingBlock
		if block.Kind == markdown.Footnote || last.Kind != markdown.Footnote && !inSubsection {
			last = block
		}
	}
	return last
}

func insertAfter(doc *markdown.Document, block *markdown.Block, definitions []string, newline string) source.Edit {
	at := source.LineEnd(doc.Text, block.End)
	text := newline + strings.Join(definitions, newline)
	if block.Kind != markdown.Footnote || doc.Blocks[block.After-1].Kind != markdown.Paragraph {
		text = newline + text
	}
	// Text on the very next line would continue the last definition.
	if next := source.NextLine(doc.Text, at); !source.IsBlank(doc.Text[next:source.LineEnd(doc.Text, next)]) {
		text += newline
	}
	return source.Edit{Span: source.At(at), Text: text}
}

// asLastBlock pads text for insertion at doc.AppendAt.
func asLastBlock(doc *markdown.Document, text, newline string) string {
	text = blankLineBefore(doc, doc.AppendAt, newline) + text + newline
	if doc.AppendAt < len(doc.Text) {
		text += newline
	}
	return text
}

// blankLineBefore returns the line endings that are missing for a block at offset to follow a blank line.
func blankLineBefore(doc *markdown.Document, offset int, newline string) string {
	before := strings.TrimPrefix(doc.Text[:offset], "\uFEFF")
	gap := before[len(strings.TrimRight(before, " \t\r\n")):]
	missing := max(2-(source.NewMapper(gap).LineCount()-1), 0)
	if len(gap) == len(before) {
		missing = 0
	}
	if source.LineStart(before, len(before)) < len(before) {
		missing = max(missing, 1)
	}
	return strings.Repeat(newline, missing)
}
