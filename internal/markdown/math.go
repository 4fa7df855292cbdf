package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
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
		closer+1 < len(line) && (isASCIIAlphanumeric(line[closer+1]) || line[closer+1] == '{') {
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
