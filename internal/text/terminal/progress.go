package terminal

import (
	"fmt"
	"io"
	"strings"
)

const barCells = 30

// Progress is a bar on one line of a terminal. It needs no escape sequences.
type Progress struct {
	out     io.Writer
	total   int
	percent int
	width   int // of what is on the line
}

// NewProgress returns a bar that draws nothing unless w is a terminal.
func NewProgress(w io.Writer, total int) *Progress {
	if !Is(w) {
		w = io.Discard
	}
	return &Progress{out: w, total: max(total, 1)}
}

// Show redraws the bar, if it has moved by a percent or was cleared.
func (p *Progress) Show(done int) {
	percent := 100 * done / p.total
	if percent == p.percent && p.width > 0 {
		return
	}
	line := fmt.Sprintf("[%-*s] %d/%d", barCells, strings.Repeat("=", barCells*done/p.total), done, p.total)
	p.percent, p.width = percent, len(line)
	fmt.Fprint(p.out, "\r"+line)
}

// Clear empties the line for other output.
func (p *Progress) Clear() { clearLine(p.out, &p.width) }
