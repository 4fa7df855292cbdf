package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/proofmark/proofmark/internal/text/source"
)

func (b *builder) addInlines(node ast.Node, block int, context Context) {
	b.startInlines(block)
	if marker := b.leadingMarker(block); marker > 0 {
		start := b.doc.Blocks[block].Start
		b.addRun(Markup, source.Span{Start: start, End: start + marker}, context)
	}
	b.walkInlines(node, context)
	b.flushText()
}

func (b *builder) startInlines(block int) {
	b.block, b.afterBreak = block, true
	b.elements.endBlock()
}

// leadingMarker returns the length of the "[x]" or "[!NOTE]" that a paragraph begins with.
func (b *builder) leadingMarker(block int) int {
	parent := b.doc.Blocks[block].Parent
	if parent < 0 || parent != block-1 {
		return 0
	}
	switch container := &b.doc.Blocks[parent]; container.Kind {
	case Alert:
		return len("[!]") + len(container.Info)
	case ListItem:
		return len(container.Info)
	}
	return 0
}

func (b *builder) walkInlines(parent ast.Node, context Context) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if piece, ok := node.(*ast.Text); ok {
			b.addTextPiece(piece, context)
			continue
		}
		b.flushText()
		switch node := node.(type) {
		case *leafNode:
			b.addRun(node.kind, node.span, context)
		case *ast.Emphasis:
			b.addNested(node, context|InEmphasis)
		case *ast.Strong:
			b.addNested(node, context|InStrong)
		case *extast.Strikethrough:
			b.addNested(node, context|InStrikethrough)
		case *ast.Link:
			b.addLink(node, Link{Destination: spanOfIndex(node.Destination.Index()), ByReference: node.Reference != nil})
			b.addNested(node, context|InLink)
		case *ast.Image:
			b.addLink(node, Link{Destination: spanOfIndex(node.Destination.Index()), ByReference: node.Reference != nil, IsImage: true})
			b.addNested(node, context|InImage)
		case *ast.AutoLink:
			b.addRun(URL, spanOfIndex(node.Label.Index()), context)
		case *ast.RawHTML:
			lines := node.Value.Indices()
			b.addInlineTag(source.Span{Start: lines[0].Start, End: lines[len(lines)-1].Stop}, context)
		case *extast.FootnoteReference:
			label := node.Label.Index()
			b.addFootnoteRef(source.Span{Start: label.Start - len("[^"), End: label.Stop + len("]")}, context)
		}
	}
}

func (b *builder) addNested(node ast.Node, context Context) {
	b.descend(node.Pos())
	b.walkInlines(node, context)
	b.flushText()
	b.depth--
}

func (b *builder) addLink(node ast.Node, link Link) {
	end := b.state.ends[node]
	link.Span = source.Span{Start: node.Pos(), End: end.whole}
	link.Label = source.Span{Start: link.Start + len("["), End: end.label}
	if link.IsImage {
		link.Label.Start += len("!")
	}
	b.doc.Links = append(b.doc.Links, link)
}

// addTextPiece joins the pieces into which goldmark cuts text at every bracket and delimiter.
func (b *builder) addTextPiece(piece *ast.Text, context Context) {
	span := spanOfIndex(piece.Value.Index())
	if b.pending.Len() > 0 && b.pending.End == span.Start {
		b.pending.End = span.End
	} else {
		b.flushText()
		b.pending, b.pendingIn = span, context
	}
	if piece.SoftLineBreak() || piece.HardLineBreak() {
		b.flushText()
		b.afterBreak = true
	}
}

func (b *builder) flushText() {
	if b.pending.Len() > 0 {
		b.addText(b.trimEnding(b.pending), b.pendingIn)
	}
	b.pending = source.Span{}
}

// addRun skips text that an earlier run covers, since a URL or file tag may span emphasis that goldmark found in it.
func (b *builder) addRun(kind RunKind, span source.Span, context Context) bool {
	if kind == Text {
		span.Start = max(span.Start, b.consumed)
	}
	if span.Len() <= 0 || span.Start < b.consumed {
		return false
	}
	context |= b.elements.context()
	if b.afterBreak {
		context |= AfterBreak
	}
	b.doc.Runs = append(b.doc.Runs, Run{Span: span, Block: int32(b.block), Kind: kind, Context: context})
	b.consumed, b.afterBreak = span.End, false
	return true
}
