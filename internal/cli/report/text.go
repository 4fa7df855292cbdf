package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

type textLayout struct{ colour bool }

const (
	bold  = "\x1b[1m"
	faint = "\x1b[2m"
	reset = "\x1b[0m"
)

var severityColours = [...]string{rule.Info: "\x1b[1;36m", rule.Warn: "\x1b[1;33m", rule.Error: "\x1b[1;31m"}

func (textLayout) header() string          { return "" }
func (textLayout) separator() string       { return "" }
func (textLayout) footer(s Summary) string { return s.String() + "\n" }

func (t textLayout) style(code string) string {
	if t.colour {
		return code
	}
	return ""
}

func (t textLayout) appendFile(out []byte, name string, result *engine.Result) []byte {
	name = terminal.Printable(name)
	for i := range result.Findings {
		out = t.appendFinding(out, name, result, &result.Findings[i])
	}
	return out
}

func (t textLayout) appendFinding(out []byte, name string, result *engine.Result, finding *rule.Finding) []byte {
	plain := t.style(reset)
	at, colour := placeOf(result, finding), t.style(severityColours[finding.Severity])
	number := strconv.Itoa(at.line)
	out = fmt.Appendf(out, "%s%s:%d:%d", t.style(bold), name, at.line, at.column)
	out = fmt.Append(out, ":", plain, " ", colour, finding.Severity.String(), " ", finding.Rule.Code, plain, ": ",
		terminal.Printable(finding.Message), "\n")

	before, marked, after := excerpt(result.Doc.Text, result.Doc.Mapper().Line(at.line-1), finding.Span)
	gutter := max(len(number), 4) + 1
	out = fmt.Appendf(out, "%s%*s | %s%s\n", t.style(faint), gutter, number, plain, before+marked+after)
	carets := strings.Repeat(" ", terminal.Width(before)) + colour + strings.Repeat("^", max(terminal.Width(marked), 1))
	return fmt.Appendf(out, "%s%*s | %s%s%[4]s\n", t.style(faint), gutter, "", plain, carets)
}

// A longer line is clipped, so that the output for many findings on one line is not quadratic.
const (
	excerptLength = 100 // characters
	excerptLead   = 30  // of them before the finding, unless the line ends early
)

// excerpt returns the printable part of a line around a finding that starts on it.
func excerpt(text string, line, finding source.Span) (before, marked, after string) {
	start := min(max(finding.Start, line.Start), line.End)
	from := line.Start
	to := forward(text, from, line.End, excerptLength)
	if to < line.End {
		from = back(text, start, line.Start, excerptLead)
		to = forward(text, from, line.End, excerptLength)
		if to == line.End {
			from = back(text, to, line.Start, excerptLength)
		}
	}
	end := min(max(finding.End, start), to)
	before, marked, after = terminal.Source(text[from:start]), terminal.Source(text[start:end]), terminal.Source(text[end:to])
	if from > line.Start {
		before = "..." + before
	}
	if to < line.End {
		after += "..."
	}
	return before, marked, after
}

func forward(text string, at, limit, characters int) int {
	for ; at < limit && characters > 0; characters-- {
		_, size := utf8.DecodeRuneInString(text[at:limit])
		at += size
	}
	return at
}

func back(text string, at, limit, characters int) int {
	for ; at > limit && characters > 0; characters-- {
		_, size := utf8.DecodeLastRuneInString(text[limit:at])
		at -= size
	}
	return at
}
