// Package reviewpage turns a code-review write-up into one HTML page that runs nothing and requests nothing.
package reviewpage

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/markdown"
)

// ErrNoHunks says that the write-up has no diff to show the remarks beside.
var ErrNoHunks = errors.New("has no diff hunks; paste a diff into a ```diff fence")

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Options are what a page needs besides its write-up.
type Options struct {
	Reviewer string
	Title    string // "" for the write-up's own
	Settings writeup.Settings
}

// Page is a rendered write-up.
type Page struct {
	Review *writeup.Review
	// Title is the one that was given or the write-up's own, or "" if there is neither.
	Title string
	HTML  string
}

// Render makes the page for a write-up's text.
func Render(text string, options Options) (*Page, error) {
	style, err := styleSheet(options.Settings.Theme)
	if err != nil {
		return nil, err
	}
	renderer, err := markdown.NewRenderer(lineEndings.Replace(text))
	if err != nil {
		return nil, err
	}
	review := writeup.Read(renderer.Doc, options.Settings.Tiers())
	if !review.HasLines() {
		return nil, ErrNoHunks
	}
	content := arrange(review, renderer, strings.TrimSpace(options.Title))
	page := &Page{Review: review, Title: content.Title}
	content.Title, content.Reviewer, content.Style = cmp.Or(content.Title, "Code review"), strings.TrimSpace(options.Reviewer), style
	var out strings.Builder
	if err := pageTemplate.Execute(&out, content); err != nil {
		return nil, err
	}
	page.HTML = revealHidden(out.String())
	return page, nil
}

// revealHidden spells out the characters that would hide or reorder text. It runs over the finished
// page, so that no field can be forgotten.
func revealHidden(page string) string {
	var out strings.Builder
	out.Grow(len(page))
	for _, r := range page {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
			out.WriteByte(byte(r))
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp), r == '\u200b', r == '\u2060', r == '\ufeff':
			fmt.Fprintf(&out, "‹U+%04X›", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
