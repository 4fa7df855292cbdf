// Package terminal makes users' text safe to print, and measures it.
package terminal

import (
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// Is reports whether w is a terminal.
func Is(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Colour reports whether output to w should be in colour.
func Colour(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && Is(w) && enableEscapes(w.(*os.File))
}

// Unsafe reports whether a terminal would act on r rather than show it.
func Unsafe(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' ||
		'\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069' // these reorder the rest of the line
}

// Printable returns text as one line, with a symbol for each unsafe character or invalid byte.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return '␀' + r
		case Unsafe(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Source is [Printable] for a piece of a document's line, in which a tab is four spaces.
func Source(text string) string { return Printable(strings.ReplaceAll(text, "\t", "    ")) }

// Width returns the number of cells that printable text takes.
func Width(text string) int { return uniseg.StringWidth(text) }
