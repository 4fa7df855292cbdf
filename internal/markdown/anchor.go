package markdown

import (
	"regexp"
	"strings"

	"github.com/proofmark/proofmark/internal/source"
)

// attributePattern follows HTML's tokenizer, which gives an attribute's value but not its place.
var attributePattern = regexp.MustCompile(`[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)

// Attribute returns where a start tag has an attribute: all of it with the space before, and its value.
func (d *Document) Attribute(tag Tag, name string) (whole, value source.Span, ok bool) {
	base := min(tag.Start+len("<")+len(tag.Name), tag.End)
	text := d.Text[base:tag.End]
	if tag.IsEnd || len(text) <= len(name) {
		return whole, value, false
	}
	for _, match := range attributePattern.FindAllStringSubmatchIndex(text, -1) {
		if !strings.EqualFold(text[match[2]:match[3]], name) {
			continue
		}
		whole = source.Span{Start: base + match[0], End: base + match[1]}
		for group := 4; group < len(match); group += 2 {
			if match[group] >= 0 {
				return whole, source.Span{Start: base + match[group], End: base + match[group+1]}, true
			}
		}
		return whole, source.At(whole.End), true
	}
	return whole, value, false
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
