package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"golang.org/x/net/html"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// Tag is an HTML start or end tag, in an HTML block or inline.
type Tag struct {
	source.Span
	Name    string // in lower case
	IsEnd   bool
	Block   int
	Context Context
}

// elementContexts gives the HTML elements that change how their text is read.
var elementContexts = map[string]Context{
	"code": InCodeElement, "pre": InCodeElement, "kbd": InCodeElement, "samp": InCodeElement,
	"tt": InCodeElement, "var": InCodeElement, "script": InCodeElement, "style": InCodeElement,
	"textarea": InCodeElement, "math": InCodeElement, "svg": InCodeElement,
	"h1": InHeading, "h2": InHeading, "h3": InHeading, "h4": InHeading, "h5": InHeading, "h6": InHeading,
	"a": InLink, "blockquote": InQuote, "table": InTable, "th": InTableHeader,
}

// phrasingElements can stand in the middle of a word.
var phrasingElements = map[string]bool{
	"a": true, "b": true, "code": true, "em": true, "i": true, "kbd": true, "mark": true, "s": true,
	"span": true, "strong": true, "sub": true, "sup": true, "tt": true, "u": true, "wbr": true,
}

// openElements tracks the elements of elementContexts that are open.
type openElements struct {
	lasting Context // opened in an HTML block, and able to go on past blank lines
	local   Context
	tables  int
}

func (e *openElements) context() Context { return e.lasting | e.local }
func (e *openElements) endBlock()        { e.local = 0 }

func (e *openElements) see(tag Tag, text string) {
	context := elementContexts[tag.Name]
	switch {
	case tag.Name == "td" || tag.Name == "tr":
		e.local &^= InTableHeader // </th> is optional
	case tag.IsEnd && tag.Name == "table" && e.tables > 1:
		e.tables--
	case tag.IsEnd:
		e.local &^= context
		if tag.Name != "code" {
			e.lasting &^= context
		}
		if tag.Name == "table" {
			e.tables = 0
		}
	case strings.HasSuffix(text, "/>"), tag.Name == "a" && !strings.Contains(strings.ToLower(text), "href"):
	case tag.Context.Has(InHTMLBlock) && (tag.Name == "pre" || tag.Name == "table" || tag.Name == "blockquote"):
		e.lasting |= context
		if tag.Name == "table" {
			e.tables++
		}
	default:
		e.local |= context
	}
}

// addMarkup adds one tag, comment or declaration.
func (b *builder) addMarkup(span source.Span, context Context) {
	text := span.In(b.text)
	if !b.addRun(Markup, span, context) {
		return
	}
	if IsComment(text) {
		b.doc.Comments = append(b.doc.Comments, span)
		return
	}
	name, isEnd := strings.CutPrefix(text[1:], "/")
	if end := strings.IndexAny(name, " \t\r\n\f/>"); end > 0 && ascii.IsAlphanumeric(name[0]) {
		tag := Tag{span, strings.ToLower(name[:end]), isEnd, b.block, context}
		b.doc.Tags = append(b.doc.Tags, tag)
		b.elements.see(tag, text)
		b.afterBreak = !phrasingElements[tag.Name]
	}
}

// htmlBlockClosers ends each kind of HTML block that a blank line does not.
var htmlBlockClosers = map[ast.HTMLBlockKind][]string{
	ast.HTMLBlockKind1: {"</pre>", "</script>", "</style>", "</textarea>"},
	ast.HTMLBlockKind2: {"-->"},
	ast.HTMLBlockKind3: {"?>"},
	ast.HTMLBlockKind4: {">"},
	ast.HTMLBlockKind5: {"]]>"},
}

func (b *builder) addHTMLBlock(node *ast.HTMLBlock, index int) {
	block := &b.doc.Blocks[index]
	block.Kind, block.Lines = HTMLBlock, b.linesOf(node.Value)
	last := block.Lines[len(block.Lines)-1]
	block.End = last.End
	if closers, needsOne := htmlBlockClosers[node.HTMLBlockKind]; needsOne {
		block.Unclosed = !spelling.ContainsAny(strings.ToLower(last.In(b.text)), closers)
	}

	b.startInlines(index)
	context, lines := block.Context|InHTMLBlock, block.Lines
	if _, isComponent := b.state.ends[node]; isComponent {
		b.addComponentTags(block.Span, context)
		return
	}
	tokenizer := html.NewTokenizer(bytes.NewReader(b.withoutPrefixes(block.Span, lines)))
	for at := block.Start; ; {
		kind := tokenizer.Next()
		if kind == html.ErrorToken {
			return
		}
		token := source.Span{Start: at, End: at + len(tokenizer.Raw())}
		at = token.End
		if kind != html.TextToken {
			b.addMarkup(token, context)
			continue
		}
		for ; len(lines) > 0 && lines[0].Start < token.End; lines = lines[1:] {
			b.addText(source.Span{Start: max(token.Start, lines[0].Start), End: min(token.End, lines[0].End)}, context)
			if lines[0].End >= token.End {
				break
			}
			b.afterBreak = true
		}
	}
}

// withoutPrefixes returns a block's text with the "> " of its containers blanked, at the same offsets.
func (b *builder) withoutPrefixes(block source.Span, lines []source.Span) []byte {
	content := []byte(block.In(b.text))
	for i := 1; i < len(lines); i++ {
		for at := lines[i-1].End; at < lines[i].Start; at++ {
			content[at-block.Start] = ' '
		}
	}
	return content
}
