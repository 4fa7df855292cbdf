// Package prbody reads and writes the parts of a PR body that the house style defines.
package prbody

import (
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Body is a document read as a PR body.
type Body struct {
	Doc      *markdown.Document
	Grids    []markdown.Grid
	Elements []markdown.Element
	Stray    []markdown.Tag
	Links    []markdown.Link // of Markdown and of HTML, by position, without images

	Tags    []Tag          // outside the index
	Index   *markdown.Grid // the first citation index, or nil
	Entries []Entry
	Changes []*markdown.Grid // the changes tables

	hidden []source.Span
}

// Tag is a [SRC-N].
type Tag struct {
	source.Span
	Name   string      // "SRC-1"
	Target source.Span // its link's destination; empty for a plain tag
}

// Entry is a row of the citation index. Its Target is that of any link in the row's first two cells.
type Entry struct {
	Tag
	Row  markdown.Row
	File source.Span
}

// Read finds the parts of a PR body in doc.
func Read(doc *markdown.Document) *Body {
	b := &Body{Doc: doc, Grids: doc.Grids()}
	b.Elements, b.Stray = doc.Elements()
	b.Links = slices.DeleteFunc(slices.Concat(doc.Links, doc.Anchors()), func(link markdown.Link) bool { return link.IsImage })
	slices.SortFunc(b.Links, func(x, y markdown.Link) int { return x.Start - y.Start })
	for i := range b.Grids {
		grid := &b.Grids[i]
		switch file := FileColumn(grid); {
		case file < 0:
		case grid.Column("tag") == 0:
			b.readIndex(grid, file)
		case grid.Column("change", "what", "description", "summary", "purpose", "action", "modifi", "status") >= 0:
			b.Changes = append(b.Changes, grid)
		}
	}
	b.readTags()
	b.findHidden()
	return b
}

// FileColumn returns the column of a table that names files, or -1.
func FileColumn(grid *markdown.Grid) int {
	return slices.IndexFunc(grid.Header, func(header string) bool {
		return slices.Contains([]string{"file", "files", "file(s)", "path", "paths", "file path", "file name", "filename", "changed file"}, header)
	})
}

var tagName = lazy.Regexp(`^SRC-\d+[a-z]?$`)

func (b *Body) tagAt(word markdown.Word) (tag Tag, bracketed, ok bool) {
	text, span := b.Doc.Text, word.Span()
	if !word.Shape.Has(markdown.HasHyphen) || text[span.Start] != 'S' || !tagName().MatchString(span.In(text)) {
		return Tag{}, false, false
	}
	tag = Tag{Span: span, Name: span.In(text)}
	if after := strings.TrimPrefix(text[span.End:], `\`); strings.HasSuffix(text[:span.Start], "[") && strings.HasPrefix(after, "]") {
		tag.Span, bracketed = source.Span{Start: span.Start - 1, End: len(text) - len(after) + 1}, true
	}
	if link := b.LinkIn(span); link != nil {
		tag.Target = link.Destination
	}
	return tag, bracketed, true
}

// LinkIn returns the first link that overlaps span, or nil.
func (b *Body) LinkIn(span source.Span) *markdown.Link {
	at := sort.Search(len(b.Links), func(i int) bool { return b.Links[i].End > span.Start })
	if at < len(b.Links) && b.Links[at].Start < span.End {
		return &b.Links[at]
	}
	return nil
}

func (b *Body) readIndex(grid *markdown.Grid, file int) {
	for _, row := range grid.Rows {
		for _, word := range b.Doc.WordsIn(row.Cell(0)) {
			tag, _, ok := b.tagAt(word)
			if !ok {
				continue
			}
			if link := b.LinkIn(row.Cell(file)); link != nil && tag.Target.Len() == 0 {
				tag.Target = link.Destination
			}
			b.Entries = append(b.Entries, Entry{tag, row, row.Cell(file)})
			break
		}
	}
	if b.Index == nil {
		b.Index = grid
	}
}

// EntryAt returns the index row that holds offset, or nil.
func (b *Body) EntryAt(offset int) *Entry {
	at := sort.Search(len(b.Entries), func(i int) bool { return b.Entries[i].Row.End > offset })
	if at < len(b.Entries) && b.Entries[at].Row.Contains(offset) {
		return &b.Entries[at]
	}
	return nil
}

func (b *Body) readTags() {
	for _, word := range b.Doc.Words() {
		tag, bracketed, ok := b.tagAt(word)
		if !ok || b.Doc.Runs[word.Run].Kind != markdown.Text || !bracketed && tag.Target.Len() == 0 {
			continue
		}
		if entry := b.EntryAt(tag.Start); entry == nil || entry.Span != tag.Span {
			b.Tags = append(b.Tags, tag)
		}
	}
}

// Targets returns the first destination that each tag is linked to.
func (b *Body) Targets() map[string]source.Span {
	targets := map[string]source.Span{}
	note := func(tag Tag) {
		if targets[tag.Name].Len() == 0 {
			targets[tag.Name] = tag.Target
		}
	}
	for _, tag := range b.Tags {
		note(tag)
	}
	for _, entry := range b.Entries {
		note(entry.Tag)
	}
	return targets
}

func (b *Body) findHidden() {
	for i, element := range b.Elements {
		if _, _, isOpen := b.Doc.Attribute(element.Open, "open"); element.Open.Name != "details" || isOpen || element.Unclosed {
			continue
		}
		content := element.Content
		if b.HasSummary(i) {
			content.Start = b.Elements[i+1].End
		}
		if n := len(b.hidden); n == 0 || b.hidden[n-1].End <= content.Start {
			b.hidden = append(b.hidden, content)
		}
	}
}

// HasSummary reports whether the <details> with this index among Elements begins with a <summary>.
func (b *Body) HasSummary(index int) bool {
	return index+1 < len(b.Elements) && b.Elements[index+1].Parent == index && b.Elements[index+1].Open.Name == "summary"
}

// IsHidden reports whether a reader must open a <details> to see what is at offset.
func (b *Body) IsHidden(offset int) bool {
	at := sort.Search(len(b.hidden), func(i int) bool { return b.hidden[i].End > offset })
	return at < len(b.hidden) && b.hidden[at].Contains(offset)
}

// WithoutLabels drops the citations that only label a linked tag in the index. They describe that
// link's commit, not the files on disk.
func (b *Body) WithoutLabels(citations []citation.Citation) []citation.Citation {
	targets := b.Targets()
	return slices.DeleteFunc(citations, func(cited citation.Citation) bool {
		entry := b.EntryAt(cited.Start)
		return entry != nil && cited.Form != citation.Permalink && targets[entry.Name].Len() > 0
	})
}
