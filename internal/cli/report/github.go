package report

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// githubLayout writes the workflow commands that GitHub Actions turns into annotations.
type githubLayout struct{}

var (
	githubLevels   = [...]string{rule.Info: "notice", rule.Warn: "warning", rule.Error: "error"}
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func (githubLayout) header() string          { return "" }
func (githubLayout) separator() string       { return "" }
func (githubLayout) footer(s Summary) string { return s.String() + "\n" }

// Annotate shows a notice on the run's page in GitHub Actions, where nobody reads the log of a job that passed.
// In the other formats it does nothing.
func (r *Reporter) Annotate(notice string) {
	if _, ok := r.layout.(githubLayout); ok {
		_, _ = r.out.WriteString("::warning title=Proofmark::" + terminal.Printable(githubMessage.Replace(notice)) + "\n")
	}
}

// Fail is [Reporter.Annotate] for a failure that has no place in a document.
func (r *Reporter) Fail(title, reason string) {
	if _, ok := r.layout.(githubLayout); ok {
		_, _ = r.out.WriteString("::error title=" + title + "::" + githubMessage.Replace(reason) + "\n")
	}
}

func (githubLayout) appendFile(out []byte, name string, result *engine.Result) []byte {
	name = terminal.Printable(githubProperty.Replace(name))
	for i := range result.Findings {
		finding := &result.Findings[i]
		at := placeOf(result, finding)
		out = fmt.Append(out, "::", githubLevels[finding.Severity], " file=", name)
		out = fmt.Appendf(out, ",line=%d,endLine=%d", at.line, at.endLine)
		if at.line == at.endLine { // GitHub takes columns on a single line only
			out = fmt.Appendf(out, ",col=%d,endColumn=%d", at.column, at.endColumn)
		}
		out = fmt.Append(out, ",title=", githubProperty.Replace(finding.Rule.Code), "::",
			terminal.Printable(githubMessage.Replace(finding.Message)), "\n")
	}
	return out
}
