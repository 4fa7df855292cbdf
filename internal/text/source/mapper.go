package source

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Unit is what a column counts.
type Unit uint8

// The units of a column.
const (
	Bytes Unit = iota
	UTF16
	CodePoints
)

// Position is a zero-based line and column.
type Position struct{ Line, Column int }

// Mapper converts between byte offsets and every kind of position that Proofmark shows:
//
//   - LSP positions, from 0, in the unit that the client negotiated;
//   - the command line's and JSON's positions, from 1, in code points;
//   - bare line numbers, from 1.
//
// A line ends at LF, CRLF or CR. The text must be valid UTF-8. A Mapper is safe for concurrent use.
type Mapper struct {
	text       string
	lineStarts []int

	// counts holds running totals every stride bytes, so that many findings on one long line are not quadratic.
	countOnce sync.Once
	counts    [][CodePoints + 1]int
}

const stride = 256

// NewMapper indexes the lines of text.
func NewMapper(text string) *Mapper {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	for at := LineEnd(text, 0); at < len(text); at = LineEnd(text, at) {
		at = NextLine(text, at)
		starts = append(starts, at)
	}
	return &Mapper{text: text, lineStarts: starts}
}

// LineCount counts the lines, including an empty one after a final line ending.
func (m *Mapper) LineCount() int { return len(m.lineStarts) }

// LineOf returns the zero-based line that holds offset.
func (m *Mapper) LineOf(offset int) int {
	after, _ := slices.BinarySearch(m.lineStarts, offset+1)
	return max(after-1, 0)
}

// Line returns the span of a zero-based line, without its ending.
func (m *Mapper) Line(line int) Span {
	start := m.lineStarts[line]
	if line+1 == len(m.lineStarts) {
		return Span{start, len(m.text)}
	}
	end := m.lineStarts[line+1] - 1
	if end > start && m.text[end-1] == '\r' {
		end--
	}
	return Span{start, end}
}

// Position converts an offset.
func (m *Mapper) Position(offset int, unit Unit) Position {
	line := m.LineOf(offset)
	span := m.Line(line)
	offset = max(span.Start, min(offset, span.End))
	if unit == Bytes || offset-span.Start <= stride {
		return Position{line, countUnits(m.text[span.Start:offset], unit)}
	}
	return Position{line, m.unitsBefore(offset, unit) - m.unitsBefore(span.Start, unit)}
}

// Offset converts a position. As LSP prescribes, a column past the end of its line means that end,
// and a line past the last means the end of the text. A column inside a character means its start.
func (m *Mapper) Offset(position Position, unit Unit) int {
	if position.Line < 0 {
		return 0
	}
	if position.Line >= len(m.lineStarts) {
		return len(m.text)
	}
	line := m.Line(position.Line)
	at, left := line.Start, position.Column
	for at < line.End {
		_, size := utf8.DecodeRuneInString(m.text[at:])
		left -= countUnits(m.text[at:at+size], unit)
		if left < 0 {
			break
		}
		at += size
	}
	return at
}

func (m *Mapper) unitsBefore(offset int, unit Unit) int {
	m.countOnce.Do(func() {
		m.counts = make([][CodePoints + 1]int, len(m.text)/stride+1)
		for i := 1; i < len(m.counts); i++ {
			chunk := m.text[(i-1)*stride : i*stride]
			m.counts[i][UTF16] = m.counts[i-1][UTF16] + countUnits(chunk, UTF16)
			m.counts[i][CodePoints] = m.counts[i-1][CodePoints] + countUnits(chunk, CodePoints)
		}
	})
	chunk := offset / stride
	return m.counts[chunk][unit] + countUnits(m.text[chunk*stride:offset], unit)
}

// countUnits looks at leading bytes only, so text may be cut in the middle of a character.
func countUnits(text string, unit Unit) int {
	if unit == Bytes {
		return len(text)
	}
	count := len(text)
	for i := range len(text) {
		switch c := text[i]; {
		case c < utf8.RuneSelf:
		case !utf8.RuneStart(c):
			count--
		case c >= 0xF0 && unit == UTF16:
			count++
		}
	}
	return count
}
