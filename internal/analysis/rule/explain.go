package rule

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
)

// Severities describes the default severities, as in "warn; error in section".
func (r *Rule) Severities() string {
	text := r.Severity.String()
	for severity := Info; severity <= Error; severity++ {
		var kinds []string
		for _, each := range r.severityIn {
			if each.severity == severity {
				kinds = append(kinds, each.kind)
			}
		}
		if kinds != nil {
			text += fmt.Sprintf("; %s in %s", severity, strings.Join(kinds, " and "))
		}
	}
	return text
}

// KindNames lists the kinds that the rule runs on, or says "all".
func (r *Rule) KindNames() string {
	if r.Kinds == nil {
		return "all"
	}
	return strings.Join(r.Kinds, ", ")
}

// Explain returns the rule's explanation and examples as Markdown, without a heading.
func (r *Rule) Explain() string {
	if r.Bad == "" {
		return r.Summary + "\n\n" + r.Doc + "\n"
	}
	return fmt.Sprintf("%s\n\nSeverity: %s. Kinds: %s.\n\n%s\n\nBad:\n\n%s\n\nGood:\n\n%s\n",
		r.Summary, r.Severities(), r.KindNames(), r.Doc, fenced(r.Bad), fenced(r.Good))
}

const longestExample = 40 // lines

// fenced shows control characters by their symbols, so that an example cannot ring a terminal's bell.
func fenced(example string) string {
	visible := strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return '␀' + r
		}
		return r
	}, strings.TrimRight(example, "\n"))
	if lines := strings.Split(visible, "\n"); len(lines) > longestExample {
		visible = fmt.Sprintf("%s\n… and %d more lines", strings.Join(lines[:3], "\n"), len(lines)-3)
	}
	return markdown.Fenced("markdown", visible+"\n")
}
