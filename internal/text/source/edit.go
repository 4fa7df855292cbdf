package source

import "strings"

// Edit replaces a span of a text.
//
// Every list of edits here is sorted by position and free of overlaps, with all its spans in the
// text as it was before any of them.
type Edit struct {
	Span
	Text string
}

// Apply returns text with the edits made.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	out.Grow(len(text))
	kept := 0
	for _, edit := range edits {
		out.WriteString(text[kept:edit.Start])
		out.WriteString(edit.Text)
		kept = edit.End
	}
	out.WriteString(text[kept:])
	return out.String()
}

// Compose returns edits to a text that do the work of first and then second.
// middle is the text after first, which is what second's spans refer to.
func Compose(first []Edit, middle string, second []Edit) []Edit {
	var composed []Edit
	growth := 0 // of the first edits passed so far
	for len(first) > 0 || len(second) > 0 {
		// Gather a cluster of edits that touch in middle.
		start := len(middle)
		if len(first) > 0 {
			start = first[0].Start + growth
		}
		if len(second) > 0 {
			start = min(start, second[0].Start)
		}
		originalStart, end := start-growth, start
		var inner []Edit
		for {
			if len(first) > 0 && first[0].Start+growth <= end {
				end = max(end, first[0].Start+growth+len(first[0].Text))
				growth += len(first[0].Text) - first[0].Len()
				first = first[1:]
				continue
			}
			if len(second) == 0 || second[0].Start > end {
				break
			}
			end = max(end, second[0].End)
			inner = append(inner, Edit{Span{second[0].Start - start, second[0].End - start}, second[0].Text})
			second = second[1:]
		}
		composed = append(composed, Edit{Span{originalStart, end - growth}, Apply(middle[start:end], inner)})
	}
	return composed
}
