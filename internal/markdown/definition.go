package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// definitionParser reads the ": text" under a term, whose further paragraphs would otherwise be code.
// The term stays a paragraph.
type definitionParser struct{ blockDefaults }

type definitionNode struct {
	ast.BaseBlock
	width int // of the colon and the space after it
}

var definitionNodeKind = ast.NewNodeKind("Definition")

func (n *definitionNode) Kind() ast.NodeKind        { return definitionNodeKind }
func (n *definitionNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func (definitionParser) Trigger() []byte { return []byte{':'} }

func (definitionParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	switch parent.LastChild().(type) {
	case *ast.Paragraph, *definitionNode:
	default:
		return nil, parser.NoChildren
	}
	line, _ := reader.PeekLine()
	marker := context.BlockOffset() + len(":")
	gap, _ := util.IndentWidth(line[marker:], reader.LineOffset()+marker)
	if gap == 0 || util.IsBlank(line[marker:]) {
		return nil, parser.NoChildren
	}
	node := &definitionNode{width: min(marker+gap, 4)}
	node.Init(node)
	reader.Advance(marker)
	dedent(reader, gap)
	return node, parser.HasChildren
}

func (definitionParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	return continueIndented(reader, node.(*definitionNode).width)
}
