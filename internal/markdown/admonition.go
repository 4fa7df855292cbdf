package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/proofmark/proofmark/internal/lazy"
)

// admonitionParser reads MkDocs' `!!! note` and `=== "Tab"` blocks, whose indented bodies would
// otherwise be code.
type admonitionParser struct{}

var admonitionOpener = lazy.Regexp(`^(?:(?:!!!|\?\?\?\+?) +[\w-]+(?: +[\w-]+){0,2}(?: +".*")?|===[+!]? +".*")\s*$`)

type admonitionNode struct{ ast.BaseBlock }

var admonitionNodeKind = ast.NewNodeKind("Admonition")

func (n *admonitionNode) Kind() ast.NodeKind        { return admonitionNodeKind }
func (n *admonitionNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func (admonitionParser) Trigger() []byte { return []byte("!?=") }

func (admonitionParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if context.BlockOffset() < 0 || !admonitionOpener.Match(line[context.BlockOffset():]) {
		return nil, parser.NoChildren
	}
	node := &admonitionNode{}
	node.Init(node)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (admonitionParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if !util.IsBlank(line) {
		content, padding := util.IndentPosition(line, reader.LineOffset(), 4)
		if content < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(content, padding)
	}
	return parser.Continue | parser.HasChildren
}

func (admonitionParser) Close(ast.Node, text.Reader, parser.Context) {}
func (admonitionParser) CanInterruptParagraph() bool                 { return true }
func (admonitionParser) CanAcceptIndentedLine() bool                 { return false }
