package mermaid

import "strings"

// shapes are the brackets around a node's label, longer openers first.
var shapes = [][2]string{
	{"(((", ")))"}, {"((", "))"}, {"([", "])"}, {"[[", "]]"}, {"[(", ")]"}, {"{{", "}}"},
	{"(", ")"}, {"[", "]"}, {"{", "}"}, {">", "]"},
}

func checkShape(s *scanner) {
	if s.sees("(-", "[|") {
		s.giveUp()
		return
	}
	if s.take("[/") || s.take(`[\`) {
		checkSlantedLabel(s)
		return
	}
	for _, shape := range shapes {
		if s.take(shape[0]) {
			checkLabel(s, shape[0], shape[1])
			return
		}
	}
}

// checkLabel consumes a label and its closer. Quotes protect special characters only if they open the label.
func checkLabel(s *scanner, opener, closer string) {
	start := s.at
	for s.take(`""`) {
	}
	empty := s.sees(closer)
	if s.peek() == '"' {
		skipString(s)
	}
	plain := s.until(`[](){}|"`)
	switch {
	case empty:
		s.fail("This label is empty; give it some text, or remove it.")
	case s.take(closer):
	case s.sees(`""`, "\"`"):
		s.giveUp()
	case !s.more(), strings.Contains(plain, "\n"), s.peek() == closer[0]:
		s.failAt(start, "This label's `"+opener+"` is never closed; add `"+closer+"`.")
	case s.peek() == '"':
		s.fail("Double quotes must wrap the whole label; write one inside it as `#quot;`.")
	default:
		s.fail("A label with `" + string(s.peek()) + "` needs double quotes; write `" + opener + `"text"` + closer + "`.")
	}
}

func checkSlantedLabel(s *scanner) {
	start := s.at
	if s.peek() == '"' {
		skipString(s)
	}
	switch plain := s.until(`[](){}"`); {
	case s.sees(`"`, "(]", ")]", "]]"), s.sees("]") && (strings.HasSuffix(plain, "?") || strings.HasSuffix(plain, "=")):
		s.giveUp() // Mermaid accepts these as closers too
	case (strings.HasSuffix(plain, "/") || strings.HasSuffix(plain, `\`)) && s.take("]"):
	default:
		s.failAt(start, "A slash after `[` starts a slanted shape, which is not closed here; put the label in double quotes.")
	}
}

// seesFlag reports whether "->" may be the end of an ID and the start of a shape such as ">text]".
func seesFlag(s scanner) bool {
	if !s.sees("->") {
		return false
	}
	s.until(`[](){}|"`)
	return s.seesAny(`]"`)
}

func skipString(s *scanner) {
	start := s.at
	s.at++
	if !s.past(`"`) {
		s.failAt(start, "This double quote is never closed; add the closing one.")
	}
}
