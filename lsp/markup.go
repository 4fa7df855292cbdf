package lsp

import (
	"fmt"
	"unicode"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
)

// markup writes the user's text so that the editor shows it as it is.
type markup protocol.MarkupKind

const (
	maxShownLines = 40
	maxShownWidth = 200 // characters
)

func (m markup) isPlain() bool { return protocol.MarkupKind(m) == protocol.MarkupKindPlainText }

func (m markup) code(text string) string {
	text = oneLine(text)
	if m.isPlain() {
		return text
	}
	return markdown.CodeSpan(text)
}

var languageName = lazy.Regexp(`^[a-z0-9+]+$`)

// block shows the first rows, and counts the rest.
func (m markup) block(language string, rows []string) string {
	var text string
	for _, row := range rows[:min(len(rows), maxShownLines)] {
		text += oneLine(row) + "\n"
	}
	if !m.isPlain() {
		text = markdown.Fenced(languageName().FindString(language), text) + "\n"
	}
	if len(rows) > maxShownLines {
		text += fmt.Sprintf("\n… and %d more\n", len(rows)-maxShownLines)
	}
	return text
}

// oneLine cuts text to a width, and replaces its control characters.
func oneLine(text string) string {
	var shown []rune
	for _, r := range text {
		if len(shown) == maxShownWidth {
			return string(shown) + "…"
		}
		if r != '\t' && unicode.IsControl(r) {
			r = unicode.ReplacementChar
		}
		shown = append(shown, r)
	}
	return string(shown)
}
