package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/source"
)

// positions converts between the offsets of one text and the client's positions.
type positions struct {
	mapper *source.Mapper
	unit   source.Unit
}

func (p positions) offset(position protocol.Position) int {
	return p.mapper.Offset(source.Position{Line: int(position.Line), Column: int(position.Character)}, p.unit)
}

func (p positions) span(r protocol.Range) source.Span {
	return between(p.offset(r.Start), p.offset(r.End))
}

func (p positions) position(offset int) protocol.Position {
	at := p.mapper.Position(offset, p.unit)
	return protocol.Position{Line: uint32(at.Line), Character: uint32(at.Column)}
}

func (p positions) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: p.position(span.Start), End: p.position(span.End)}
}

func (p positions) textEdits(edits []source.Edit) []protocol.TextEdit {
	converted := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: p.rangeOf(edit.Span), NewText: edit.Text}
	}
	return converted
}

func between(a, b int) source.Span { return source.Span{Start: min(a, b), End: max(a, b)} }

// change is one content change. Without a range it is the whole text.
type change struct {
	Range *struct {
		Start signedPosition `json:"start"`
		End   signedPosition `json:"end"`
	} `json:"range"`
	Text string `json:"text"`
}

// signedPosition lets a position outside the protocol's range be clamped like any other.
type signedPosition struct {
	Line   int `json:"line"`
	Column int `json:"character"`
}

// applyChanges applies each change to the text that the one before it left.
//
// An editor reports a fix-all as thousands of changes, last first. Those do not move each other,
// so they share one index and one copy of the text.
func applyChanges(text string, changes []change, unit source.Unit) string {
	for len(changes) > 0 {
		if changes[0].Range == nil {
			text, changes = changes[0].Text, changes[1:]
			continue
		}
		mapper := source.NewMapper(text)
		var edits []source.Edit
		for ; len(changes) > 0 && changes[0].Range != nil; changes = changes[1:] {
			r := changes[0].Range
			span := between(mapper.Offset(source.Position(r.Start), unit), mapper.Offset(source.Position(r.End), unit))
			if len(edits) > 0 && span.End >= edits[len(edits)-1].Start {
				break
			}
			edits = append(edits, source.Edit{Span: span, Text: changes[0].Text})
		}
		slices.Reverse(edits)
		text = source.Apply(text, edits)
	}
	return text
}
