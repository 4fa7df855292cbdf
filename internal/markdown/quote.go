package markdown

import "strings"

// CodeSpan writes text as inline code, whatever backticks it holds.
func CodeSpan(text string) string {
	ticks := backticksAround(text, "`")
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fenced writes lines, each with its line end, as a code block that none of them can close.
func Fenced(language, lines string) string {
	fence := backticksAround(lines, "```")
	return fence + language + "\n" + lines + fence
}

func backticksAround(text, ticks string) string {
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}
