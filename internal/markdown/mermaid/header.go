package mermaid

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

// types are the words that start a header. Any "-beta" type is accepted too, since Mermaid keeps adding them.
var types = []string{
	"flowchart", "graph", "sequenceDiagram", "stateDiagram", "agentflow", "architecture", "block", "C4Component",
	"C4Container", "C4Context", "C4Deployment", "C4Dynamic", "classDiagram", "cynefin", "erDiagram", "error",
	"eventmodeling", "gantt", "gitGraph", "info", "ishikawa", "journey", "json", "kanban", "mindmap", "packet", "pie",
	"quadrantChart", "radar", "railroad", "requirement", "sankey", "swimlane", "timeline", "treemap", "treeView",
	"usecase", "venn", "wardley", "xychart", "yaml", "zenuml",
}

// lateDirection finds a direction inside a line, which makes Mermaid ignore what stands before it.
var lateDirection = lazy.Regexp(`(?i)[^ \n] *direction\s+(?:TB|TD|BT|LR|RL)|direction *\n`)

func checkDiagram(s *scanner) {
	s.skip(" \n")
	if !s.more() {
		s.failAt(0, "This diagram is empty; start it with a type such as `flowchart LR`, or remove it.")
		return
	}
	switch name := s.until(" \n;"); name {
	case "flowchart", "graph", "flowchart-elk":
		if !lateDirection().MatchString(s.text) {
			checkFlowchart(s)
		}
	case "stateDiagram", "stateDiagram-v2":
		if !lateDirection().MatchString(s.text) {
			checkState(s)
		}
	case "sequenceDiagram":
		checkSequence(s)
	default:
		checkType(s, name)
	}
}

func checkType(s *scanner, name string) {
	lower := strings.ToLower(name)
	// Only ishikawa may be written in any letter case.
	if hasPrefix(name, types...) || hasPrefix(lower, "ishikawa") || strings.Contains(lower, "-beta") {
		return
	}
	if index := slices.IndexFunc(types, func(t string) bool { return strings.EqualFold(t, firstWord(name)) }); index >= 0 {
		s.fail("Letter case matters in a diagram's type; write `" + types[index] + "`.")
		return
	}
	s.fail("This line names no diagram type; start with one such as `flowchart LR` or `sequenceDiagram`.")
}
