package mermaid

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

var (
	noteEnd       = lazy.Regexp(`(?i)end note`)
	noteHead      = lazy.Regexp(`(?i)^ *(?:left of|right of|")`)
	stateAlias    = lazy.Regexp(`(?i)^ *"[^"]*" *as `)
	unnamedState  = lazy.Regexp(`(?i)^ *"[^"]*" *\{? *$`)
	reversedAlias = lazy.Regexp(`(?i)^ *\w+ +as +"[^"]*" *$`)
	plainState    = lazy.Regexp(`^ *[\w.]+ *(?:<<\w+>> *)?$`)
)

func checkState(s *scanner) {
	var braces []int
	for s.skip(" \n"); s.more(); s.skip(" \n") {
		switch keyword := strings.ToLower(firstWord(s.rest())); {
		case s.sees("#", "%%"):
			s.until("\n")
		case keyword == "acctitle", keyword == "accdescr":
			s.skipAccessibility()
		case isStateKeyword(s, keyword, "classdef", "class", "style", "click", "hide", "scale", "direction"):
			if strings.ContainsAny(s.until("\n"), "{}") {
				s.giveUp()
			}
		case isStateKeyword(s, keyword, "state"):
			start := s.at
			s.at += len(keyword)
			if checkDeclaration(s) {
				braces = append(braces, start)
			}
		case isStateKeyword(s, keyword, "note"):
			s.at += len(keyword)
			checkStateNote(s)
		case len(braces) > 0 && s.take("}"):
			braces = braces[:len(braces)-1]
		case len(braces) > 0 && !s.sees("-->") && s.take("--"):
		default:
			checkTransition(s, len(braces) > 0)
		}
	}
	if len(braces) > 0 {
		s.failAt(braces[len(braces)-1], "This state's `{` is never closed; add a line with `}`.")
	}
}

// isStateKeyword reports whether the word at the scanner is one of the keywords, and not the start of a longer name.
func isStateKeyword(s *scanner, word string, keywords ...string) bool {
	return hasPrefix(s.rest()[len(word):], " ", "\n") && slices.Contains(keywords, word)
}

// checkDeclaration checks what follows "state", and reports whether it opens a brace.
func checkDeclaration(s *scanner) bool {
	start := s.at
	switch head := s.until("\n{"); {
	case unnamedState().MatchString(head) && s.peek() == '{', reversedAlias().MatchString(head):
		s.fail("A state's description comes before its ID; write `state \"text\" as id`.")
	case !stateAlias().MatchString(head) && !plainState().MatchString(head):
		s.giveUp()
	}
	s.skip(" \n")
	if s.peek() == '{' && strings.Contains(s.text[start:s.at], "\n") {
		s.giveUp()
	}
	opens := s.take("{")
	s.skip(" ")
	if opens && s.peek() != '\n' {
		s.giveUp()
	}
	return opens
}

func checkStateNote(s *scanner) {
	start := s.at
	line := s.until("\n")
	_, text, inline := strings.Cut(line, ":")
	switch {
	case strings.TrimSpace(line) == "", strings.HasSuffix(strings.TrimSpace(line), " of"), strings.Contains(line, "%%"), strings.Contains(line, "#"):
		s.giveUp()
	case !noteHead().MatchString(line):
		s.fail("A state's note goes left or right; write `note right of A: text`.")
	case hasPrefix(strings.TrimSpace(line), `"`):
	case inline:
		if strings.ContainsAny(text, ":;") || strings.TrimSpace(text) == "" {
			s.giveUp()
		}
	case strings.HasPrefix(strings.TrimSpace(s.rest()), ":"):
		s.giveUp()
	default:
		if end := noteEnd().FindStringIndex(s.text[start:]); end != nil {
			s.at = start + end[1]
		} else {
			s.failAt(start, "This note is never closed; add a line with `end note`.")
		}
	}
}

// checkTransition checks a state, or two with an arrow, and their description.
func checkTransition(s *scanner, nested bool) {
	checkStateID(s, nested)
	if s.take("-->") {
		s.skip(" ")
		if s.peek() == '\n' && strings.TrimSpace(s.rest()) == "" {
			s.fail("This transition leads nowhere; name a state after the arrow.")
		}
		checkStateID(s, nested)
		if s.sees("-->") {
			s.fail("Transitions cannot be chained; write each on a line of its own.")
		}
	}
	if !s.take(":") {
		return
	}
	switch text := s.until("\n;"); {
	case s.peek() == ';', strings.Contains(text, ":::"), strings.HasSuffix(text, ":"):
		s.giveUp()
	case text == "":
		s.fail("Nothing follows this colon; add a description, or remove the colon.")
	case strings.Contains(text, "::"):
		s.fail("A description cannot hold `::`; write each colon as `#58;`.")
	}
}

func checkStateID(s *scanner, nested bool) {
	if s.seesAny("#\"\n") || s.sees("%%", "-->") {
		s.giveUp()
	}
	id := "[*]"
	if !s.take(id) {
		id = s.until(" \n:-{")
	}
	if strings.ContainsAny(id, "}%") && id != "}" {
		s.giveUp()
	}
	spaced := s.skip(" ") > 0
	switch {
	case s.sees("-->") && id != "":
	case nested && s.sees("--"): // divides concurrent regions, even inside a line
		s.giveUp()
	case s.seesAny("-") && !spaced && id != "" && firstWord(s.rest()[1:]) != "":
		s.fail("A state's ID cannot hold `-`; use `_`, or declare it with `state \"a-b\" as id`.")
	case s.seesAny("-"):
		s.fail("This is no transition; write `A --> B: text`.")
	case s.seesAny("{"):
		s.fail("Only a composite state takes a brace; write `state Name {`.")
	case id == "":
		s.giveUp()
	case s.take(":::"):
		s.skip(" ")
		s.until(" \n:-{")
		s.skip(" ")
	}
}
