package lsp

import (
	"bytes"
	"cmp"

	"github.com/proofmark/proofmark/internal/source"
)

// change is one content change. Without a range it is the whole text.
type change struct {
	Range *struct {
		Start signedPosition `json:"start"`
		End   signedPosition `json:"end"`
	} `json:"range"`
	Text string `json:"text"`
}

// signedPosition lets a position outside the protocol's range be clamped like any other.
type signedPosition struct {
	Line   int `json:"line"`
	Column int `json:"character"`
}

// applyChanges applies each change to the text that the one before it left.
//
// An editor reports a fix-all as thousands of changes, some first to last and some last to first.
// A gap buffer takes either in one pass over the text.
func applyChanges(text string, changes []change, unit source.Unit) string {
	first, room := 0, 0
	for i, each := range changes {
		if room += len(each.Text); each.Range == nil {
			text, first, room = each.Text, i+1, 0
		}
	}
	if first == len(changes) {
		return text
	}
	b := gapBuffer{data: make([]byte, room+len(text)), rest: room, unit: unit}
	copy(b.data[room:], text)
	for _, each := range changes[first:] {
		b.replace(each.Range.Start, each.Range.End, each.Text)
	}
	return string(append(b.data[:b.gap], b.data[b.rest:]...))
}

// gapBuffer holds the text data[:gap] + data[rest:]. The gap is always at the start of a line.
type gapBuffer struct {
	data      []byte
	gap, rest int
	line      int // that starts at rest
	unit      source.Unit
}

func (b *gapBuffer) replace(from, to signedPosition, text string) {
	if cmp.Or(cmp.Compare(from.Line, to.Line), cmp.Compare(from.Column, to.Column)) > 0 {
		from, to = to, from
	}
	// A line early, since the change may put an LF behind the CR that ends that line.
	b.moveTo(max(from.Line, 1) - 1)
	start, end := b.offset(from), b.offset(to)
	kept := b.data[b.rest:start]
	b.rest = end - len(text) - len(kept)
	copy(b.data[b.rest:], kept)
	copy(b.data[end-len(text):], text)
}

// moveTo stops at the last line if there are fewer.
func (b *gapBuffer) moveTo(line int) {
	for ; b.line < line; b.line++ {
		end, next := b.lineAt(b.rest)
		if end == next || next == len(b.data) { // a change past the end may follow a CR too
			break
		}
		b.gap += copy(b.data[b.gap:], b.data[b.rest:next])
		b.rest = next
	}
	for ; b.line > line; b.line-- {
		content := bytes.TrimSuffix(bytes.TrimSuffix(b.data[:b.gap], []byte("\n")), []byte("\r"))
		start := bytes.LastIndexAny(content, "\r\n") + 1
		b.rest -= b.gap - start
		copy(b.data[b.rest:], b.data[start:b.gap])
		b.gap = start
	}
}

// lineAt returns where the line that starts behind the gap at start ends, and where the next begins.
func (b *gapBuffer) lineAt(start int) (end, next int) {
	length := bytes.IndexAny(b.data[start:], "\r\n")
	if length < 0 {
		return len(b.data), len(b.data)
	}
	if end = start + length; bytes.HasPrefix(b.data[end:], []byte("\r\n")) {
		return end, end + 2
	}
	return end, end + 1
}

// offset finds a position behind the gap, and clamps it as [source.Mapper.Offset] does.
func (b *gapBuffer) offset(at signedPosition) int {
	start := b.rest
	for line := b.line; line < at.Line && start < len(b.data); line++ {
		_, start = b.lineAt(start)
	}
	if at.Line < 0 || at.Column <= 0 {
		return start
	}
	// No unit has more than four bytes, so the rest of a long line need not be read.
	near := b.data[start:min(start+4*min(at.Column, len(b.data))+4, len(b.data))]
	if end := bytes.IndexAny(near, "\r\n"); end >= 0 {
		near = near[:end]
	}
	return start + source.NewMapper(string(near)).Offset(source.Position{Column: at.Column}, b.unit)
}
