// Package source holds positions in a text and edits to it.
package source

import "sort"

// Span is the half-open byte range [Start, End) of a text.
type Span struct{ Start, End int }

// At returns the empty span at offset.
func At(offset int) Span { return Span{offset, offset} }

// Len is the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Contains reports whether offset is one of the span's bytes.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Covers reports whether other lies wholly inside the span.
func (s Span) Covers(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Touches reports whether the spans overlap or meet, as a cursor meets the end of a word.
func (s Span) Touches(other Span) bool { return s.Start <= other.End && other.Start <= s.End }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Containing returns the one of some sorted, disjoint spans that holds offset, or the empty span.
func Containing(spans []Span, offset int) Span {
	after := sort.Search(len(spans), func(i int) bool { return spans[i].Start > offset })
	if after > 0 && spans[after-1].Contains(offset) {
		return spans[after-1]
	}
	return Span{}
}
