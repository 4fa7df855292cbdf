package prbody

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// NameKey normalises a file name so that one in a body can be compared with one from git. It ignores
// control characters, runs of spaces, how accents are stored, and the direction of slashes.
func NameKey(name string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(strings.ReplaceAll(name, `\`, "/"), func(r rune) bool {
		return r == unicode.ReplacementChar || unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " "))
}
