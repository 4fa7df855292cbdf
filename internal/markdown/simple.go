package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
)

// A simple paragraph is one line of text, `code` and **strong text**, as most list items are. It goes
// straight to runs, without goldmark's inline nodes. FuzzSimpleParagraphs holds the two ways to one result.

// simpleParagraphs hides such a paragraph from goldmark, by leaving it an empty line at the same place.
type simpleParagraphs struct{}

func (simpleParagraphs) Transform(node *ast.Paragraph, _ text.Reader, context parser.Context) {
	state, lines := stateOf(context), node.Source()
	if state.nodes != nil || len(lines) != 1 || lines[0].Padding != 0 || ast.Node(node) == state.setextText {
		return
	}
	line := restOfLine(state.text, lines[0].Start)
	if line.End == lines[0].Stop && readSimple(state.text, line, func(RunKind, source.Span, Context) {}) {
		lines[0].Stop = lines[0].Start
	}
}

func isSimple(node *ast.Paragraph) bool { return node.Source()[0].Start == node.Source()[0].Stop }

func restOfLine(text string, start int) source.Span {
	line, _, _ := strings.Cut(text[start:], "\n")
	return source.Span{Start: start, End: start + len(strings.TrimRight(line, " "))}
}

func (b *builder) addSimple(block int, context Context) {
	b.startInlines(block)
	readSimple(b.state.text, b.doc.Blocks[block].Span, func(kind RunKind, span source.Span, style Context) {
		if kind == Code {
			b.addRun(Code, span, context)
		} else if span.Len() > 0 {
			b.addText(span, context|style)
		}
	})
}

var mayBeMarkup = [256]bool{'`': true, '*': true, '_': true, '~': true, '[': true, '<': true, '$': true, '\\': true}

// readSimple hands over the pieces of a line, and gives up where it is not simple.
func readSimple(text string, line source.Span, piece func(RunKind, source.Span, Context)) bool {
	text = text[:line.End]
	for at := line.Start; ; {
		marker := skipUntil(&mayBeMarkup, text, at)
		piece(Text, source.Span{Start: at, End: marker}, 0)
		switch rest := text[marker:]; {
		case rest == "":
			return true
		case rest[0] == '`':
			length := strings.IndexByte(rest[1:], '`')
			at = marker + length + len("``")
			if length <= 0 || strings.HasPrefix(text[at:], "`") {
				return false
			}
			piece(Code, source.Span{Start: marker + 1, End: at - 1}, 0)
		case len(rest) > 2 && rest[:2] == "**" && ascii.IsAlphanumeric(rest[2]) && (marker == line.Start || text[marker-1] == ' '):
			closer := skipUntil(&mayBeMarkup, text, marker+2)
			at = closer + 2
			if !strings.HasPrefix(text[closer:], "**") || !closesStrong(text[closer-1], text[at:]) {
				return false
			}
			piece(Text, source.Span{Start: marker + 2, End: closer}, InStrong)
		default:
			return false
		}
	}
}

func closesStrong(before byte, after string) bool {
	return '!' <= before && before <= '~' && (after == "" || strings.IndexByte(" :,.;)", after[0]) >= 0)
}
