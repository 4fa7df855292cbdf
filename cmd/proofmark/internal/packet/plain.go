package packet

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// unseen are the elements that show a reader nothing of their own, or that load or run something.
var unseen = []atom.Atom{
	atom.Script, atom.Style, atom.Meta, atom.Link, atom.Base, atom.Title, atom.Template,
	atom.Iframe, atom.Frame, atom.Object, atom.Embed, atom.Noscript,
}

// render returns the page as a browser builds it, without what is unseen.
func render(text string, dialect markdown.Dialect) (*html.Node, error) {
	renderer, err := markdown.NewFaithfulRenderer(text, dialect)
	if err != nil {
		return nil, err
	}
	var page strings.Builder
	for _, index := range renderer.Doc.Children(-1) {
		page.WriteString(renderer.Block(index))
	}
	body := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	nodes, err := html.ParseFragment(strings.NewReader(page.String()), body)
	for _, node := range nodes {
		body.AppendChild(node)
	}
	for _, node := range slices.Collect(body.Descendants()) {
		if node.Type == html.CommentNode || slices.Contains(unseen, node.DataAtom) {
			node.Parent.RemoveChild(node)
		}
	}
	return body, err
}

// plainText shows structure by layout alone, so that any markup in it is markup that a reader sees too.
func plainText(body *html.Node) string { return strings.Join(blocks(body), "\n\n") + "\n" }

var containers = []atom.Atom{
	atom.P, atom.Div, atom.Section, atom.Article, atom.Aside, atom.Details, atom.Summary, atom.Figure, atom.Figcaption,
	atom.Dl, atom.Dt, atom.Dd, atom.Center, atom.Header, atom.Footer, atom.Li,
}

// flow gathers blocks, and the inline text of the one that is open.
type flow struct {
	blocks []string
	inline strings.Builder
}

func blocks(parent *html.Node) []string {
	var f flow
	f.children(parent)
	f.add()
	return f.blocks
}

// add closes the open block, and appends others.
func (f *flow) add(blocks ...string) {
	lines := strings.Split(f.inline.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	f.inline.Reset()
	for _, block := range append([]string{strings.TrimSpace(strings.Join(lines, "\n"))}, blocks...) {
		if strings.TrimSpace(block) != "" {
			f.blocks = append(f.blocks, block)
		}
	}
}

func (f *flow) children(parent *html.Node) {
	for node := range parent.ChildNodes() {
		switch node.DataAtom {
		case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			title, level := oneLine(node), node.Data[1]-'1'
			f.add(title + "\n" + strings.Repeat(`=-~^"'`[level:level+1], min(terminal.Width(title), 12)))
		case atom.Pre:
			f.add(indent(strings.TrimRight(verbatim(node), "\n"), "    ", "    "))
		case atom.Blockquote:
			f.add(indent(strings.Join(blocks(node), "\n\n"), "│ ", "│ "))
		case atom.Ul, atom.Ol:
			f.add(list(node))
		case atom.Table:
			f.add(strings.Join(rows(node), "\n"))
		case atom.Hr:
			f.add("────")
		case atom.Br:
			f.inline.WriteString("\n")
		case atom.Img:
			f.inline.WriteString("[image: " + attribute(node, "alt") + "]")
		default:
			switch {
			case node.Type == html.TextNode:
				f.inline.WriteString(strings.ReplaceAll(node.Data, "\n", " "))
			case slices.Contains(containers, node.DataAtom):
				f.add(blocks(node)...)
			case node.DataAtom == atom.Del || node.DataAtom == atom.S:
				f.inline.WriteString("[struck out: " + oneLine(node) + "]")
			default:
				f.children(node)
			}
		}
	}
}

func oneLine(node *html.Node) string {
	return strings.Join(strings.Fields(strings.Join(blocks(node), " ")), " ")
}

func verbatim(parent *html.Node) string {
	var text strings.Builder
	for node := range parent.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		} else if node.DataAtom == atom.Br {
			text.WriteString("\n")
		}
	}
	return text.String()
}

func list(parent *html.Node) string {
	number, err := strconv.Atoi(attribute(parent, "start"))
	if err != nil {
		number = 1
	}
	var items []string
	for node := range parent.ChildNodes() {
		if node.Type != html.ElementNode {
			continue
		}
		marker := "• "
		if parent.DataAtom == atom.Ol {
			marker = strconv.Itoa(number) + ". "
			number++
		}
		items = append(items, indent(strings.Join(blocks(node), "\n"), marker, strings.Repeat(" ", terminal.Width(marker))))
	}
	return strings.Join(items, "\n")
}

func rows(parent *html.Node) (lines []string) {
	for node := range parent.ChildNodes() {
		switch node.DataAtom {
		case atom.Caption:
			lines = append(lines, oneLine(node))
		case atom.Tr:
			var cells []string
			for cell := range node.ChildNodes() {
				if cell.Type == html.ElementNode {
					cells = append(cells, oneLine(cell))
				}
			}
			lines = append(lines, strings.Join(cells, " │ "))
		default:
			lines = append(lines, rows(node)...)
		}
	}
	return lines
}

func indent(text, first, rest string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), rest
	}
	return strings.Join(lines, "\n")
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}
