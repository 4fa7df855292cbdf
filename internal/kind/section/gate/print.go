package gate

import (
	"fmt"
	"io"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/kind/section/sidecar"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// Describe returns a verdict's counts and sidecar on one line, and then a line for each error.
func (g *Gate) Describe(verdict *Verdict) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%d error(s), %d warn(s) → %s\n", verdict.Count(rule.Error), verdict.Count(rule.Warn), terminal.Printable(g.Dir.Show(verdict.File.Path)))
	for _, finding := range verdict.Findings {
		if finding.Is(rule.Error) {
			out.WriteString(Line(finding))
		}
	}
	return out.String()
}

// Line is a finding as the pipeline's agents read it.
func Line(finding sidecar.Finding) string {
	return fmt.Sprintf("[%s] line=%d %s\n", finding.Code, finding.Line, terminal.Printable(finding.Message))
}

// Finish writes a command's output, and returns its exit code as an error.
func Finish(w io.Writer, output string, code exit.Code) error {
	if _, err := io.WriteString(w, output); err != nil {
		return exit.With(exit.Input, fmt.Errorf("cannot write the output: %w", err))
	}
	return code.Err()
}
