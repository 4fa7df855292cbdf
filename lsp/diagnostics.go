package lsp

import (
	"errors"
	"fmt"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// maxDiagnostics includes the one that says how many were left out.
const maxDiagnostics = 1000

// The codes of diagnostics about the check itself, which come from no rule.
const (
	codeNotChecked      = "NOT_CHECKED"
	codeTooManyFindings = "TOO_MANY_FINDINGS"
)

var severities = [...]protocol.DiagnosticSeverity{
	rule.Error: protocol.DiagnosticSeverityError,
	rule.Warn:  protocol.DiagnosticSeverityWarning,
	rule.Info:  protocol.DiagnosticSeverityInformation,
}

func (c *checked) diagnostics() []protocol.Diagnostic {
	if c.refusal != nil {
		return []protocol.Diagnostic{refusalDiagnostic(c.refusal)}
	}
	if c.result == nil {
		return []protocol.Diagnostic{}
	}
	findings := c.result.Findings
	if len(findings) > maxDiagnostics {
		findings = mostSevere(findings, maxDiagnostics-1)
	}
	diagnostics := make([]protocol.Diagnostic, len(findings), len(findings)+1)
	for i := range findings {
		diagnostics[i] = c.diagnostic(&findings[i])
	}
	if left := len(c.result.Findings) - len(findings); left > 0 {
		message := fmt.Sprintf("%d more findings are not shown; `proofmark check` lists them all.", left)
		diagnostics = append(diagnostics, newDiagnostic(protocol.Range{}, rule.Info, codeTooManyFindings, message))
	}
	return diagnostics
}

func mostSevere(findings []rule.Finding, limit int) []rule.Finding {
	kept := make([]rule.Finding, 0, limit)
	for severity := rule.Error; severity >= rule.Info; severity-- {
		for i := 0; i < len(findings) && len(kept) < limit; i++ {
			if findings[i].Severity == severity {
				kept = append(kept, findings[i])
			}
		}
	}
	return kept
}

func (c *checked) diagnostic(finding *rule.Finding) protocol.Diagnostic {
	return newDiagnostic(c.positions.rangeOf(finding.Span), finding.Severity, finding.Rule.Code, finding.Message)
}

func refusalDiagnostic(refusal error) protocol.Diagnostic {
	var at protocol.Position
	if refused, ok := errors.AsType[*markdown.LimitError](refusal); ok {
		at.Line = uint32(refused.Line - 1)
	} else if errors.Is(refusal, textfile.ErrTooLarge) {
		refusal = fmt.Errorf("it %w", refusal)
	}
	message := fmt.Sprintf("This document was not checked: %v.", refusal)
	return newDiagnostic(protocol.Range{Start: at, End: at}, rule.Error, codeNotChecked, message)
}

func newDiagnostic(where protocol.Range, severity rule.Severity, code, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range:    where,
		Severity: severities[severity],
		Code:     protocol.String(code),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(message),
	}
}
