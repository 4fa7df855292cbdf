package lsp

import (
	"regexp"
	"slices"
	"unicode/utf16"
)

// This file models an editor's buffer from the protocol's text, without the server's mapper.

var encodings = []string{"utf-8", "utf-16", "utf-32"}

func offering(encoding string) string {
	return `{"general":{"positionEncodings":["` + encoding + `"]}}`
}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func onLine(line, from, to int) span { return span{position{line, from}, position{line, to}} }

type textEdit struct {
	Range   span
	NewText string
}

func width(text, encoding string) int {
	switch encoding {
	case "utf-16":
		return len(utf16.Encode([]rune(text)))
	case "utf-32":
		return len([]rune(text))
	}
	return len(text)
}

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

func offsetIn(text string, at position, encoding string) int {
	endings := lineEnding.FindAllStringIndex(text, -1)
	if at.Line > len(endings) {
		return len(text)
	}
	start := 0
	if at.Line > 0 {
		start = endings[at.Line-1][1]
	}
	line := []rune(lineEnding.Split(text, -1)[at.Line])
	for width(string(line), encoding) > at.Character {
		line = line[:len(line)-1]
	}
	return start + len(string(line))
}

func positionIn(text string, offset int, encoding string) position {
	lines := lineEnding.Split(text[:offset], -1)
	return position{len(lines) - 1, width(lines[len(lines)-1], encoding)}
}

func replaced(text string, where span, with, encoding string) string {
	return text[:offsetIn(text, where.Start, encoding)] + with + text[offsetIn(text, where.End, encoding):]
}

func edited(text string, edits []textEdit, encoding string) string {
	for _, edit := range slices.Backward(edits) {
		text = replaced(text, edit.Range, edit.NewText, encoding)
	}
	return text
}
