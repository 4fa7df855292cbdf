package lsp

import (
	"bytes"
	"cmp"
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/text/source"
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
// An editor reports a fix-all as thousands of changes, in forward or reverse order.
// A gap buffer applies either order in one pass over the text.
func applyChanges(text string, changes []change, unit source.Unit) string {
	first, room := 0, 0
	for i, each := range changes {
		room += len(each.Text)
		if each.Range == nil {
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

// gapBuffer holds the text data[:gap] + data[rest:]. The gap is never inside a character or a CRLF.
type gapBuffer struct {
	data         []byte
	gap, rest    int
	line, column int // of the gap
	unit         source.Unit
}

func (b *gapBuffer) replace(from, to signedPosition, text string) {
	if cmp.Or(cmp.Compare(from.Line, to.Line), cmp.Compare(from.Column, to.Column)) > 0 {
		from, to = to, from
	}
	b.moveTo(from)
	end := *b
	end.moveTo(to)
	b.rest = end.rest - len(text)
	copy(b.data[b.rest:], text)
	if bytes.HasSuffix(b.data[:b.gap], []byte("\r")) && bytes.HasPrefix(b.data[b.rest:], []byte("\n")) {
		b.forwardTo(b.rest + 1) // the CR and the LF have become one line ending
	}
}

// moveTo clamps a position as [source.Mapper.Offset] does. It reads only the text on its way.
func (b *gapBuffer) moveTo(at signedPosition) {
	if at.Line < 0 {
		at = signedPosition{}
	}
	for b.line > at.Line {
		lineStart := func(end int) int { return bytes.LastIndexAny(b.data[:end], "\r\n") + 1 }
		before := bytes.TrimSuffix(bytes.TrimSuffix(b.data[:lineStart(b.gap)], []byte("\n")), []byte("\r"))
		b.backTo(lineStart(len(before)))
		b.line, b.column = b.line-1, 0
	}
	for b.line < at.Line {
		length := bytes.IndexAny(b.data[b.rest:], "\r\n")
		if length < 0 {
			at.Column = math.MaxInt
			break
		}
		if bytes.HasPrefix(b.data[b.rest+length:], []byte("\r\n")) {
			length++
		}
		b.forwardTo(b.rest + length + 1)
		b.line, b.column = b.line+1, 0
	}
	b.moveToColumn(max(at.Column, 0))
}

func (b *gapBuffer) moveToColumn(column int) {
	start := b.gap
	for b.column > column {
		r, size := utf8.DecodeLastRune(b.data[:start])
		start, b.column = start-size, b.column-b.width(r, size)
	}
	b.backTo(start)
	end := b.rest
	for end < len(b.data) {
		r, size := utf8.DecodeRune(b.data[end:])
		if r == '\r' || r == '\n' || b.column+b.width(r, size) > column {
			break
		}
		end, b.column = end+size, b.column+b.width(r, size)
	}
	b.forwardTo(end)
}

func (b *gapBuffer) width(r rune, size int) int {
	switch b.unit {
	case source.Bytes:
		return size
	case source.UTF16:
		return utf16.RuneLen(r)
	default:
		return 1
	}
}

func (b *gapBuffer) backTo(start int) {
	b.rest -= b.gap - start
	copy(b.data[b.rest:], b.data[start:b.gap])
	b.gap = start
}

func (b *gapBuffer) forwardTo(end int) {
	b.gap += copy(b.data[b.gap:], b.data[b.rest:end])
	b.rest = end
}
