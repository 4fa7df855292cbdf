package mermaid

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
)

// scanner walks a prepared diagram, whose only white space is " " and "\n". It never moves back.
type scanner struct {
	text     string
	at       int
	stopped  bool
	failedAt int
	message  string
}

func (s *scanner) more() bool   { return !s.stopped && s.at < len(s.text) }
func (s *scanner) rest() string { return s.text[s.at:] }

// peek returns the next byte; the end of the text reads as a line ending.
func (s *scanner) peek() byte {
	if s.at == len(s.text) {
		return '\n'
	}
	return s.text[s.at]
}

func (s *scanner) seesAny(set string) bool { return strings.IndexByte(set, s.peek()) >= 0 }

func (s *scanner) sees(prefixes ...string) bool { return hasPrefix(s.rest(), prefixes...) }

func (s *scanner) take(prefix string) bool {
	found := s.sees(prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

// skip consumes the bytes in set, and counts them.
func (s *scanner) skip(set string) int {
	start := s.at
	for s.at < len(s.text) && s.seesAny(set) {
		s.at++
	}
	return s.at - start
}

// until takes the text before the first byte in set.
func (s *scanner) until(set string) string {
	start := s.at
	for s.at < len(s.text) && !s.seesAny(set) {
		s.at++
	}
	return s.text[start:s.at]
}

// past moves to just after the next closer, if there is one.
func (s *scanner) past(closer string) bool {
	index := strings.Index(s.rest(), closer)
	if index >= 0 {
		s.at += index + len(closer)
	}
	return index >= 0
}

// giveUp ends the check with no verdict.
func (s *scanner) giveUp() { s.stopped = true }

func (s *scanner) fail(message string) { s.failAt(s.at, message) }

func (s *scanner) failAt(offset int, message string) {
	if !s.stopped {
		s.stopped, s.failedAt, s.message = true, min(offset, max(len(s.text)-1, 0)), message
	}
}

// skipAccessibility consumes an accTitle or accDescr statement, which every diagram type has.
func (s *scanner) skipAccessibility() {
	s.at += len(firstWord(s.rest()))
	s.skip(" ")
	switch {
	case s.take("{") && s.past("}"):
	case s.take(":") && strings.TrimSpace(s.until("\n")) != "":
	default:
		s.giveUp()
	}
}

// firstWord returns the ASCII letters, digits and underscores that start the text.
func firstWord(text string) string {
	end := 0
	for end < len(text) && ascii.IsWord(text[end]) {
		end++
	}
	return text[:end]
}

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
