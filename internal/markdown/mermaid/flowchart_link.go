package mermaid

import "strings"

// checkLink consumes a link with its ID and label. It leaves the scanner in place when there is none.
func checkLink(s *scanner) bool {
	link := *s
	if id := firstWord(link.rest()); id != "" && link.sees(id+"@") && !link.sees(id+"@{") {
		link.at += len(id) + 1
		link.skip(" \n")
	}
	if link.seesAny("<xo") {
		link.at++
	}
	start := link.at
	switch {
	case takeArrow(&link):
	case link.take("--"), link.take("=="), link.take("-."):
		checkInlineLabel(&link, link.text[start:link.at])
	default:
		// An ID of any other shape may stand before "@".
		link.until(" \n@[({\"")
		if link.peek() == '@' && !link.sees("@{") {
			s.giveUp()
		}
		return false
	}
	*s = link
	if after := *s; after.skip(" \n") >= 0 && after.take("|") {
		*s = after
		checkLabel(s, "|", "|")
	}
	return true
}

// takeArrow consumes a whole arrow, such as "-->", "===" or "-.-x".
func takeArrow(s *scanner) bool {
	arrow := *s
	length, needed := 0, 3
	switch {
	case arrow.sees("-.", "."):
		arrow.take("-")
		arrow.skip(".")
		if arrow.take("-") {
			length = needed
		}
	case arrow.peek() == '~':
		if arrow.skip("~") < needed {
			return false
		}
		*s = arrow
		return true
	case arrow.seesAny("-="):
		length = arrow.skip(string(arrow.peek()))
	}
	if arrow.seesAny(">xo") {
		arrow.at++
		length++
	}
	if length >= needed {
		*s = arrow
	}
	return length >= needed
}

// checkInlineLabel consumes the rest of a link such as "-- text -->".
func checkInlineLabel(s *scanner, opener string) {
	start, closer := s.at, opener
	if opener == "-." {
		closer = ".-"
	}
	s.skip(" \n")
	if s.peek() == '"' {
		skipString(s)
	}
	index := strings.Index(s.rest(), closer)
	if index < 0 {
		s.failAt(start, "This link is never finished; write `A "+opener+" text "+closer+"> B`, or `A --> B`.")
		return
	}
	if strings.Contains(s.rest()[:index], `"`) {
		s.giveUp()
	}
	s.at += index
	if !takeArrow(s) {
		s.giveUp()
	}
}
