package report

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// jsonLayout writes one finding to a line.
type jsonLayout struct{}

func (jsonLayout) header() string    { return `{"version":1,"files":[` }
func (jsonLayout) separator() string { return "," }

func (jsonLayout) footer(s Summary) string {
	out := []byte("\n]")
	if s.LeftOut != nil {
		out = append(out, `,"left_out":[`...)
		for i, page := range s.LeftOut {
			if i > 0 {
				out = append(out, ',')
			}
			out = AppendString(out, "\n"+` {"path":`, page.Name)
			out = append(AppendString(out, `,"reason":`, string(page.Reason)), '}')
		}
		out = append(out, "\n]"...)
	}
	return fmt.Sprintf(`%s,"summary":{"files":%d,"errors":%d,"warnings":%d,"infos":%d}}`+"\n", out, s.Files, s.Errors, s.Warnings, s.Infos)
}

func (jsonLayout) appendFile(out []byte, name string, result *engine.Result) []byte {
	out = AppendString(out, "\n"+` {"path":`, name)
	out = AppendString(out, `,"kind":`, result.Kind)
	if result.Record != "" {
		out = AppendString(out, `,"record":true,"record_reason":`, result.Record)
	}
	return append(AppendFindings(out, result, result.Findings), '}')
}

// AppendFindings appends the member "findings", after a comma.
func AppendFindings(out []byte, result *engine.Result, findings []rule.Finding) []byte {
	out = append(out, `,"findings":[`...)
	for i := range findings {
		if i > 0 {
			out = append(out, ',')
		}
		finding := &findings[i]
		at := placeOf(result, finding)
		out = AppendString(out, "\n"+`  {"code":`, finding.Rule.Code)
		out = AppendString(out, `,"severity":`, finding.Severity.String())
		out = AppendString(out, `,"message":`, finding.Message)
		out = AppendString(out, `,"section":`, clipSection(finding.Section))
		out = fmt.Appendf(out, `,"line":%d,"column":%d,"end_line":%d,"end_column":%d`, at.line, at.column, at.endLine, at.endColumn)
		if len(finding.Fixes) == 0 {
			out = append(out, `,"fix":null}`...)
			continue
		}
		out = AppendString(out, `,"fix":{"title":`, finding.Fixes[0].Title)
		out = fmt.Append(out, `,"safe":`, strconv.FormatBool(finding.Fixes[0].Safe), "}}")
	}
	return append(out, ']')
}

// clipSection keeps a huge heading from being repeated for every finding under it.
func clipSection(title string) string {
	if end := forward(title, 0, len(title), 200); end < len(title) {
		return title[:end] + "…"
	}
	return title
}

// AppendString appends label and then text as a JSON string that is also safe on a terminal.
func AppendString(out []byte, label, text string) []byte {
	out = append(append(out, label...), '"')
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			out = append(out, '\\', byte(r))
		case ' ' <= r && r <= '~':
			out = append(out, byte(r))
		case r == utf8.RuneError, terminal.Unsafe(r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
