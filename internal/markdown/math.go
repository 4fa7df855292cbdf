package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/proofmark/proofmark/internal/ascii"
	"github.com/proofmark/proofmark/internal/spelling"
)

// mathParser reads $x$ and $$x$$, and leaves prices and shell variables alone.
type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if bytes.HasPrefix(line, []byte("$$")) {
		return parseDisplayMath(reader, segment.Start)
	}
	closer := bytes.IndexAny(line[1:], "$`") + 1
	if closer == 0 || line[closer] != '$' || util.IsSpace(line[1]) || util.IsSpace(line[closer-1]) ||
		closer+1 < len(line) && (ascii.IsAlphanumeric(line[closer+1]) || line[closer+1] == '{') {
		return nil
	}
	reader.Advance(closer + 1)
	return newLeaf(Math, segment.Start, segment.Start+closer+1)
}

func parseDisplayMath(reader text.Reader, start int) ast.Node {
	reader.Advance(2)
	for line, segment := reader.PeekLine(); line != nil; line, segment = reader.PeekLine() {
		body, _, closed := bytes.Cut(line, []byte("$$"))
		if bytes.IndexByte(body, '`') >= 0 {
			return nil
		}
		if closed {
			reader.Advance(len(body) + 2)
			return newLeaf(Math, start, segment.Start+len(body)+2)
		}
		reader.AdvanceLine()
	}
	return nil
}

// mathBlockParser reads a formula between two "$$" lines. Left to CommonMark, a blank line or a
// leading "+" or "=" inside it would cut it into blocks of prose.
type mathBlockParser struct{}

type mathBlockNode struct {
	ast.BaseBlock
	end int // after the closing "$$"
}

var mathBlockNodeKind = ast.NewNodeKind("MathBlock")

func (n *mathBlockNode) Kind() ast.NodeKind        { return mathBlockNodeKind }
func (n *mathBlockNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

func (mathBlockParser) Trigger() []byte { return []byte{'$'} }

func (mathBlockParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if parent.Parent() != nil || string(bytes.TrimSpace(line)) != "$$" {
		return nil, parser.NoChildren
	}
	body, after, closed := bytes.Cut(reader.Source()[segment.Stop:], []byte("$$"))
	firstLine, _, _ := bytes.Cut(body, []byte("\n"))
	restOfCloser, _, _ := bytes.Cut(after, []byte("\n"))
	// A stray "$$" must not swallow the page down to the next formula.
	if !closed || util.IsBlank(firstLine) || !util.IsBlank(restOfCloser) || spelling.ContainsAny(string(body), notInFormula) {
		return nil, parser.NoChildren
	}
	node := &mathBlockNode{end: segment.Stop + len(body) + len("$$")}
	node.Init(node)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

var notInFormula = []string{"`", "~~~", "\n#", "[^", "<!--"}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if offsetOf(reader) >= node.(*mathBlockNode).end {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (mathBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (mathBlockParser) CanInterruptParagraph() bool                 { return false }
func (mathBlockParser) CanAcceptIndentedLine() bool                 { return false }
