package markdown

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/source"
)

// Attribute returns the spans of a start tag's attribute: the whole, with the space before it, and the value.
// It follows HTML's tokenizer, which gives an attribute's value but not its place.
func (d *Document) Attribute(tag Tag, name string) (whole, value source.Span, ok bool) {
	const spaces = " \t\r\n\f"
	text := d.Text[:tag.End]
	over := func(at int, set string) int { return len(text) - len(strings.TrimLeft(text[at:], set)) }
	upTo := func(at int, set string) int {
		if found := strings.IndexAny(text[at:], set); found >= 0 {
			return at + found
		}
		return len(text)
	}
	for at := min(tag.Start+len("<")+len(tag.Name), tag.End); !tag.IsEnd; at = whole.End {
		key := source.At(over(at, spaces+"/"))
		if key.Start == len(text) || text[key.Start] == '>' {
			break
		}
		key.End = upTo(key.Start+1, spaces+"/>=")
		whole, value = source.Span{Start: at, End: key.End}, source.At(key.End)
		if equals := over(key.End, spaces); strings.HasPrefix(text[equals:], "=") {
			if start := over(equals+1, spaces); start < len(text) && (text[start] == '"' || text[start] == '\'') {
				value = source.Span{Start: start + 1, End: upTo(start+1, text[start:start+1])}
				whole.End = min(value.End+1, len(text))
			} else {
				value = source.Span{Start: start, End: upTo(start, spaces+">")}
				whole.End = value.End
			}
		}
		if strings.EqualFold(key.In(text), name) {
			return whole, value, true
		}
	}
	return source.Span{}, source.Span{}, false
}

// Anchors returns the links that are written as <a href>.
func (d *Document) Anchors() []Link {
	var anchors []Link
	open := -1 // the block of the last anchor, while it lacks its end tag
	for _, tag := range d.Tags {
		if tag.Name != "a" {
			continue
		}
		if tag.IsEnd && open == tag.Block {
			last := &anchors[len(anchors)-1]
			last.Label.End, last.End = tag.Start, tag.End
		}
		open = -1
		if _, href, ok := d.Attribute(tag, "href"); ok {
			anchors, open = append(anchors, Link{Span: tag.Span, Label: source.At(tag.End), Destination: href}), tag.Block
		}
	}
	return anchors
}
