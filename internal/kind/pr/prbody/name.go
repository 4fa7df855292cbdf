package prbody

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// NameKey is for comparing a file's name in a body with one from git. It leaves out what a page cannot
// show or a writer cannot tell: control characters, runs of spaces, how accents are stored, and which slash.
func NameKey(name string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(strings.ReplaceAll(name, `\`, "/"), func(r rune) bool {
		return r == unicode.ReplacementChar || unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " "))
}
