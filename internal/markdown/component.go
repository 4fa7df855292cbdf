package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// componentParser reads the lines that open and close a component: one of MDX or Vue, a prompt's
// XML-like tag, or HTML with a "markdown" attribute. Such a line is an HTML block that ends with its
// tags, so what lies between two of them is Markdown. All other tags go to goldmark's parser.
type componentParser struct{ parser.BlockParser }

var (
	// htmlElements leaves out input, output, template and the like, which are more often tags of a prompt or of Vue.
	htmlElements = spelling.Set(`a abbr address article aside audio b big blockquote body br button caption center cite code col
		colgroup dd del details dialog div dl dt em fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i
		iframe img ins kbd label legend li link main mark math meta nav noscript ol option p picture pre s samp script section select
		small source span strong style sub summary sup svg table tbody td textarea tfoot th thead title tr tt u ul var video`)
	verbatimElements  = spelling.Set("pre script style textarea")
	markdownAttribute = lazy.Regexp(`^<[^>]*\smarkdown(?:=["']?(?:1|block|span)\b|[\s>])`)
)

func (p componentParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	state, start := stateOf(context), contentStart(reader, context)
	if !state.isComponent(start) {
		return p.BlockParser.Open(parent, reader, context)
	}
	end := state.readTagLine(start)
	if end < 0 {
		return nil, parser.NoChildren // text follows, so this is a paragraph
	}
	node := ast.NewHTMLBlock(ast.HTMLBlockKind7)
	state.ends[node] = nodeEnd{whole: end}
	_, segment := reader.PeekLine()
	node.Value.AppendSegment(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (p componentParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	end, isComponent := stateOf(context).ends[node]
	if !isComponent {
		return p.BlockParser.Continue(node, reader, context)
	}
	_, segment := reader.PeekLine()
	if segment.Start >= end.whole {
		return parser.Close
	}
	node.(*ast.HTMLBlock).Value.AppendSegment(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// isComponent reports whether the line's first tag, at start, belongs to a component.
func (s *parseState) isComponent(start int) bool {
	line := restOfLine(s.text, start).In(s.text)
	name, _, ok := tagName(line)
	lower := strings.ToLower(name)
	switch {
	case !ok, verbatimElements[name]:
		return false
	case s.dialect == MDX, !htmlElements[lower]:
		return true
	case name != lower && (s.hasImports || start < s.componentEnd || strings.Contains(line, "={")):
		return true
	}
	return strings.Contains(line, "markdown") && markdownAttribute().MatchString(line)
}

// readTagLine notes the components that open at start. If tags alone fill the line it returns their end, else -1.
func (s *parseState) readTagLine(start int) int {
	for at := start; ; {
		length := s.ahead.length(at, len(s.text), scanTag)
		if length == 0 {
			return -1
		}
		tag := s.text[at : at+length]
		name, isEnd, _ := tagName(tag)
		if !isEnd && !strings.HasSuffix(tag, "/>") && s.mayIndentContent(name, at+length) {
			s.componentEnd = max(s.componentEnd, s.endTagAfter(name, at))
		}
		end := at + length
		at = len(s.text) - len(strings.TrimLeft(s.text[end:], " \t\r"))
		if at == len(s.text) || s.text[at] == '\n' {
			return end
		}
	}
}

// mayIndentContent reports whether indented text after a start tag is still prose. It is code after
// an HTML tag, and after a prompt's tag that a blank line follows.
func (s *parseState) mayIndentContent(name string, tagEnd int) bool {
	if s.dialect == MDX || htmlElements[name] {
		return false // MDX ignores indentation everywhere
	}
	after := s.text[tagEnd:]
	gap := after[:len(after)-len(strings.TrimLeft(after, " \t\r\n"))]
	return name != strings.ToLower(name) || strings.Count(gap, "\n") < 2
}

// endTagAfter returns the offset of the next end tag with a name, or -1.
func (s *parseState) endTagAfter(name string, offset int) int {
	if s.endTags == nil {
		s.endTags = map[string][]int{}
		for at := 0; ; at += len("</") {
			next := strings.Index(s.text[at:], "</")
			if next < 0 {
				break
			}
			at += next
			if each, _, ok := tagName(s.text[at:]); ok {
				s.endTags[each] = append(s.endTags[each], at)
			}
		}
	}
	offsets := s.endTags[name]
	if i := sort.SearchInts(offsets, offset); i < len(offsets) {
		return offsets[i]
	}
	return -1
}

// addComponentTags adds the tags of a line that componentParser took.
func (b *builder) addComponentTags(block source.Span, context Context) {
	for at := block.Start; at < block.End; {
		length, _ := scanTag(b.state.text[at:block.End])
		if length == 0 {
			return
		}
		b.addMarkup(source.Span{Start: at, End: at + length}, context)
		at = block.End - len(strings.TrimLeft(b.state.text[at+length:block.End], " \t"))
	}
}
