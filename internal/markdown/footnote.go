package markdown

import (
	"strings"

	extast "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// Label is a footnote's label, normalised so that labels can be compared with ==.
type Label string

// NewLabel ignores letter case and how accents are composed.
func NewLabel(typed string) Label { return Label(spelling.Fold(typed)) }

// IsSource reports whether the label has the form src-N.
func (l Label) IsSource() bool {
	id, ok := strings.CutPrefix(string(l), "src-")
	return ok && id != "" && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// FootnoteRef is a marker such as [^src-1], whether or not it has a definition.
type FootnoteRef struct {
	source.Span
	Label   Label
	Context Context
}

// FootnoteDef is a footnote's definition, with all its paragraphs.
type FootnoteDef struct {
	source.Span
	Marker source.Span // "[^src-1]"
	Label  Label
	Block  int
}

func (b *builder) addFootnote(node *extast.FootnoteDefinition, index int) {
	label := spanOfIndex(node.Label.Index())
	marker := source.Span{Start: label.Start - len("[^"), End: label.End + len("]")}
	block := &b.doc.Blocks[index]
	block.Kind, block.Span = Footnote, source.Span{Start: marker.Start, End: marker.End + len(":")}

	position := len(b.doc.FootnoteDefs)
	b.doc.FootnoteDefs = append(b.doc.FootnoteDefs, FootnoteDef{Marker: marker, Label: NewLabel(label.In(b.text)), Block: index})
	b.addContainer(node, index, block.Context|InFootnote)
	b.doc.FootnoteDefs[position].Span = b.doc.Blocks[index].Span
}

func (b *builder) addFootnoteRef(span source.Span, context Context) {
	if b.addRun(Reference, span, context) {
		label := NewLabel(b.text[span.Start+len("[^") : span.End-len("]")])
		b.doc.FootnoteRefs = append(b.doc.FootnoteRefs, FootnoteRef{span, label, context})
	}
}

// footnoteRefLength finds the markers that goldmark leaves as text: those with no definition, or
// with one in another letter case.
func footnoteRefLength(text string) int {
	if !strings.HasPrefix(text, "[^") {
		return 0
	}
	end := 2 + strings.IndexAny(text[2:min(len(text), 200)], "[]`< \t\r\n")
	if end <= 2 || text[end] != ']' {
		return 0
	}
	return end + 1
}

// FootnotesInMarkup returns the labels of the markers in titles, attributes and the like, which a site may render.
func (d *Document) FootnotesInMarkup() []Label {
	var labels []Label
	for _, run := range d.Runs {
		text := run.In(d.Text)
		if run.Kind != Markup && run.Kind != Placeholder || IsComment(text) {
			continue
		}
		for at := range len(text) {
			if length := footnoteRefLength(text[at:]); length > 0 {
				labels = append(labels, NewLabel(text[at+len("[^"):at+length-len("]")]))
			}
		}
	}
	return labels
}
