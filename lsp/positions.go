package lsp

import (
	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/text/source"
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
