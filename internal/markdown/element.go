package markdown

import (
	"slices"

	"github.com/proofmark/proofmark/internal/text/source"
)

// Element is an HTML element of the kinds that give a page its structure: tables, details and description lists.
type Element struct {
	source.Span // to the end of its end tag, or to where it ends without one
	Open        Tag
	Content     source.Span
	Parent      int // index among the elements, or -1
	// Unclosed says that the end tag is missing, although HTML requires one.
	Unclosed bool
}

// impliedEnds lists, for each structural element, those that its start tag ends.
var impliedEnds = map[string][]string{
	"table": nil, "details": nil, "summary": nil, "dl": nil,
	"dt": {"dt", "dd"}, "dd": {"dt", "dd"},
	"td": {"td", "th"}, "th": {"td", "th"}, "tr": {"td", "th", "tr"},
	"thead": {"td", "th", "tr", "thead", "tbody"}, "tbody": {"td", "th", "tr", "thead", "tbody"}, "tfoot": {"td", "th", "tr", "thead", "tbody"},
}

// Elements pairs up the structural tags. It also returns the end tags that close nothing.
func (d *Document) Elements() (elements []Element, stray []Tag) {
	var open []int
	depths := map[string]int{}
	top := func() string { return elements[open[len(open)-1]].Open.Name }
	pop := func(end source.Span) {
		element := &elements[open[len(open)-1]]
		element.Content.End, element.End = end.Start, end.End
		element.Unclosed = end.Len() == 0 && impliedEnds[top()] == nil
		depths[top()]--
		open = open[:len(open)-1]
	}
	for _, tag := range d.Tags {
		ends, structural := impliedEnds[tag.Name]
		switch {
		case !structural:
		case !tag.IsEnd:
			for len(open) > 0 && slices.Contains(ends, top()) {
				pop(source.At(tag.Start))
			}
			element := Element{Span: tag.Span, Open: tag, Content: source.At(tag.End), Parent: -1}
			if len(open) > 0 {
				element.Parent = open[len(open)-1]
			}
			open, elements = append(open, len(elements)), append(elements, element)
			depths[tag.Name]++
		case depths[tag.Name] == 0:
			stray = append(stray, tag)
		default:
			for top() != tag.Name {
				pop(source.At(tag.Start))
			}
			pop(tag.Span)
		}
	}
	for len(open) > 0 {
		pop(source.At(len(d.Text)))
	}
	return elements, stray
}
