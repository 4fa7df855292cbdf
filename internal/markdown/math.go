package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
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

// formulaEnd returns the end of a formula whose delimiters are on their own lines, or 0. CommonMark
// would cut it into blocks of prose at a blank line or a leading "+" or "=".
func (s *parseState) formulaEnd(line source.Span) int {
	opener := line.In(s.text)
	closer := displayClosers[opener]
	if strings.HasPrefix(opener, `\begin{`) {
		environment, _, _ := strings.Cut(opener[len(`\begin`):], "}")
		opener, closer = `\begin`, `\end`+environment+"}"
	}
	if closer == "" {
		return 0
	}
	end := line.Start + s.ahead.length(line.Start, len(s.text), between(opener, closer))
	firstLine := restOfLine(s.text, source.NextLine(s.text, line.Start))
	// A stray "$$" must not swallow the page down to the next formula.
	opensWithBlankLine := end > line.End && source.IsBlank(firstLine.In(s.text))
	endsLine := source.IsBlank(restOfLine(s.text, end).In(s.text))
	if end == line.Start || opensWithBlankLine || !endsLine || spelling.ContainsAny(s.text[line.Start:end], notInFormula) {
		return 0
	}
	return end
}

var (
	displayClosers = map[string]string{"$$": "$$", `\[`: `\]`, `\\[`: `\\]`}
	notInFormula   = []string{"`", "~~~", "\n#", "[^", "<!--"}
)

// inlineFormulaLength finds TeX's \(x\) and \[x\], also with the backslashes doubled as mdBook has them.
func inlineFormulaLength(text string, through func(scanner) int) int {
	slashes := `\`
	if strings.HasPrefix(text, `\\`) {
		slashes = `\\`
	}
	for _, pair := range []string{"()", "[]"} {
		opener, closer := slashes+pair[:1], slashes+pair[1:]
		if !strings.HasPrefix(text, opener) {
			continue
		}
		// Without a sign of TeX these are escaped brackets, as in \[SRC-1\].
		length := through(withoutCode(between(opener, closer)))
		if length > 0 && strings.ContainsAny(text[len(opener):length-len(closer)], `_^=\{`) {
			return length
		}
	}
	return 0
}
