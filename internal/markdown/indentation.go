package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

// indentationParser takes the indentation off lines in MDX and in components, where it does not make code.
// Its node is not a block of the document: its children take its place.
type indentationParser struct{ blockDefaults }

type indentationNode struct {
	ast.BaseBlock
	width int
}

var indentationNodeKind = ast.NewNodeKind("Indentation")

func (n *indentationNode) Kind() ast.NodeKind        { return indentationNodeKind }
func (n *indentationNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func (indentationParser) Trigger() []byte             { return nil }
func (indentationParser) CanAcceptIndentedLine() bool { return true }

// interruptsParagraph matches the lines that begin a block of their own, even right under text.
var interruptsParagraph = lazy.Regexp("^(?:```|~~~|:::|<|#{1,6} |[-*+] |1[.)] |> )")

func (indentationParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if context.BlockIndent() < 4 {
		return nil, parser.NoChildren
	}
	line, _ := reader.PeekLine()
	start := contentStart(reader, context)
	if util.IsBlank(line) || !stateOf(context).ignoresIndentation(start) {
		return nil, parser.NoChildren
	}
	if ast.IsParagraph(context.LastOpenedBlock().Node) && !interruptsParagraph().Match(line[context.BlockOffset():]) {
		return nil, parser.NoChildren
	}
	refuseDeepNesting(reader, context)
	node := &indentationNode{width: context.BlockIndent()}
	node.Init(node)
	dedent(reader, node.width)
	return node, parser.HasChildren
}

func (indentationParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	if continueIndented(reader, node.(*indentationNode).width) != parser.Close {
		return parser.Continue | parser.HasChildren
	}
	// A fence's lines may be indented less than the fence.
	last := context.LastOpenedBlock().Node
	if _, isCode := last.(*ast.CodeBlock); isCode && last.Parent() == node {
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

func (s *parseState) ignoresIndentation(offset int) bool {
	return s.dialect == MDX || offset <= s.componentEnd && s.componentEnd > 0
}

// continueIndented goes on with a container whose lines are blank or indented by width.
func continueIndented(reader text.Reader, width int) parser.State {
	line, _ := reader.PeekLine()
	if !util.IsBlank(line) && !dedent(reader, width) {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// dedent moves past width columns of indentation, if the line has as many.
func dedent(reader text.Reader, width int) bool {
	line, _ := reader.PeekLine()
	content, padding := util.IndentPosition(line, reader.LineOffset(), width)
	if content >= 0 {
		reader.AdvanceAndSetPadding(content, padding)
	}
	return content >= 0
}
