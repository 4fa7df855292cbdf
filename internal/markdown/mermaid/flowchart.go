package mermaid

import (
	"slices"
	"strings"
)

var (
	directions        = []string{"", "TB", "TD", "BT", "LR", "RL", "BR", "<", ">", "^", "v"}
	flowchartKeywords = []string{"end", "graph", "flowchart", "subgraph", "style", "linkStyle", "class", "classDef"}
)

func checkFlowchart(s *scanner) {
	checkDirection(s)
	var subgraphs []int
	for s.skip(" \n;"); s.more(); s.skip(" \n;") {
		switch word := firstWord(s.rest()); {
		case word == "subgraph":
			subgraphs = append(subgraphs, s.at)
			s.take(word)
			checkSubgraphTitle(s)
		case word == "end" && len(subgraphs) > 0:
			subgraphs = subgraphs[:len(subgraphs)-1]
			s.take(word)
		case s.sees("end\n", "end;"):
			s.fail("This `end` closes no subgraph; remove it.")
		case word == "accTitle", word == "accDescr":
			s.skipAccessibility()
		case s.sees("style ", "classDef ", "linkStyle "):
			if style := s.until("\n;\""); s.peek() == '"' {
				s.giveUp()
			} else if strings.Contains(style, "(") {
				s.fail("A style cannot hold parentheses; write a color in hex, such as `#ff8800`.")
			}
		case s.sees("class ", "click ", "click\n", "direction "):
			if line := strings.TrimRight(s.until("\n"), "; "); line == word || strings.Contains(line, ";") || strings.Count(line, `"`)%2 == 1 {
				s.giveUp()
			}
		default:
			checkChain(s)
		}
	}
	if len(subgraphs) > 0 {
		s.failAt(subgraphs[len(subgraphs)-1], "This subgraph is never closed; add a line with `end`.")
	}
}

func checkDirection(s *scanner) {
	s.skip(" ")
	if !slices.Contains(directions, s.until(" \n;")) {
		s.fail("This is no direction; write `TD`, `TB`, `BT`, `LR` or `RL`.")
	}
	s.skip(" ")
	if !s.seesAny("\n;") {
		s.fail("Nothing may follow the direction; move the rest to a line of its own.")
	}
}

func checkSubgraphTitle(s *scanner) {
	s.skip(" ")
	if s.peek() == '"' {
		skipString(s)
	}
	s.until("\n;[\"(){},@<>=-")
	for s.seesAny("-") && !s.sees("--", "-.", "->") {
		s.at++
		s.until("\n;[\"(){},@<>=-")
	}
	switch {
	case s.seesAny("(){},"):
		s.fail("A subgraph's title with `" + string(s.peek()) + "` needs quotes; write `subgraph id [\"title\"]`.")
	case s.peek() == '[':
		checkShape(s)
	case !s.seesAny("\n;"):
		s.giveUp()
	}
}

// checkChain checks nodes that are joined by links or "&".
func checkChain(s *scanner) {
	for checkNode(s); s.more(); checkNode(s) {
		end := s.at
		s.skip(" ")
		if s.peek() == ';' {
			return
		}
		if s.take("&") {
			s.skip(" ")
			continue
		}
		// A link may start on the next line.
		s.skip(" \n")
		wrapped := strings.Contains(s.text[end:s.at], "\n")
		start := s.at
		if !checkLink(s) {
			if !wrapped {
				failAfterNode(s)
			}
			return
		}
		s.skip(" \n")
		if !s.more() || s.peek() == ';' || s.sees("end\n") && strings.Contains(s.text[start:s.at], "\n") {
			s.failAt(start, "This link leads nowhere; name a node after it.")
		}
	}
}

func failAfterNode(s *scanner) {
	switch {
	case s.sees("@"), seesFlag(*s):
		s.giveUp()
	case s.sees("%%"):
		s.fail("A comment cannot follow a statement; move it to a line of its own.")
	case s.sees("->", "=>", "<-", "→"):
		s.fail("This is no flowchart link; write `-->`, `-.->` or `==>`.")
	case s.seesAny("[({"):
		s.fail("A label must directly follow its node's ID, once; write `id[\"label\"]`.")
	case s.seesAny("])}"):
		s.fail("This `" + string(s.peek()) + "` closes nothing; remove it, or put the label in double quotes.")
	default:
		s.fail("A link or the line's end must follow a node; write text as `id[\"text\"]` or `A -->|text| B`.")
	}
}

func checkNode(s *scanner) {
	if !s.more() {
		return
	}
	if s.sees("%%") {
		failAfterNode(s)
	}
	checkID(s)
	if s.seesAny("[({>") {
		checkShape(s)
	}
	if s.take(":::") {
		checkID(s)
	}
	if s.take("@{") {
		for s.until(`"}`); s.more() && !s.take("}"); s.until(`"}`) {
			skipString(s)
		}
	}
}

func checkID(s *scanner) {
	if word := firstWord(s.rest()); slices.Contains(flowchartKeywords, word) {
		s.fail("`" + word + "` is a keyword; use another name, such as `" + word + "_`.")
	}
	start := s.at
	for !s.seesAny(" \n;[](){}<>|\"@~=") && !s.sees("--", "-.", "->", ":::") {
		s.at++
	}
	switch id := s.text[start:s.at]; {
	case seesFlag(*s), s.sees(`""`):
		s.giveUp()
	case id == "" && !s.seesAny("@~="):
		s.fail("A node's ID is missing here; write a link as `A --> B` and a label as `id[\"label\"]`.")
	case s.seesAny(`"@~=`) && !s.sees("@{", "==", "=>", "~~~"), strings.HasSuffix(id, "."), id == "":
		s.giveUp()
	}
}
