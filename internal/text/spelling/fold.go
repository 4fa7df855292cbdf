package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/text/ascii"
)

// Fold gives one form to texts that differ only in letter case, or in how their accents are composed.
func Fold(text string) string {
	text = norm.NFC.String(text)
	if len(text) < 64 {
		return strings.ToLower(text)
	}
	// strings.ToLower would decode every character as soon as one is outside ASCII.
	folded := make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		if c := text[at]; c < utf8.RuneSelf {
			at++
			if ascii.IsUpper(c) {
				c += 'a' - 'A'
			}
			folded = append(folded, c)
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		folded, at = utf8.AppendRune(folded, unicode.ToLower(r)), at+size
	}
	return string(folded)
}

// Slug makes a title part of a file name. It keeps the words of any script, and stays within a name's 255 bytes.
func Slug(title string) string {
	const longest = 50
	words := strings.FieldsFunc(Fold(title), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	runes := []rune(strings.Join(words, "-"))
	return strings.TrimRight(string(runes[:min(len(runes), longest)]), "-")
}
