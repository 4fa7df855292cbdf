package rule

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Count writes "1 word" and "2 words".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Excerpt makes a piece of the document fit in a message: one line, at most 80 characters.
func Excerpt(text string) string {
	const limit = 80
	if strings.ContainsAny(text, "\r\n\t\u00a0") {
		text = strings.Join(strings.Fields(text), " ")
	}
	if utf8.RuneCountInString(text) > limit {
		return string([]rune(text)[:limit-1]) + "…"
	}
	return text
}

// Quote is [Excerpt] in quotation marks.
func Quote(text string) string { return `"` + Excerpt(text) + `"` }
