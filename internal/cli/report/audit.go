package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr/audit"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// Markdown is the format of an audit in a CI job's summary.
const Markdown Format = "markdown"

// AuditFormats names the formats of an audit.
var AuditFormats = append(slices.Clone(Formats), string(Markdown))

// ParseAuditFormat is [ParseFormat] for an audit.
func ParseAuditFormat(name string) (Format, error) { return parseAmong(AuditFormats, name) }

// WriteAudit writes a checklist. The formats for CI repeat the notices, since nobody reads the log of a job that passed.
func WriteAudit(w io.Writer, format Format, list *audit.Checklist, notices []string) error {
	var out []byte
	switch format {
	case SARIF, GitHub:
		r := New(w, format)
		for _, notice := range notices {
			r.Annotate(notice)
		}
		if err := r.Write(r.Render(list.Name, list.Result)); err != nil {
			return err
		}
		if format == SARIF {
			return r.Close()
		}
		if err := r.Flush(); err != nil {
			return err
		}
		for _, item := range list.Items {
			if item.Status == audit.Fail && item.Findings == nil {
				out = appendAll(out, "::error title=", item.Code, "::", githubMessage.Replace(item.Reason), "\n")
			}
		}
		out = appendAll(out, auditTotals(list), "\n")
	case JSON:
		out = auditJSON(list)
	case Markdown:
		out = auditMarkdown(list, notices)
	default:
		out = auditText(list, textLayout{colour: terminal.Colour(w)})
	}
	_, err := w.Write(out)
	return err
}

func auditTotals(list *audit.Checklist) string {
	totals := fmt.Sprintf("%d passed, %d failed, %d skipped, %d to check by hand.",
		list.Count(audit.Pass), list.Count(audit.Fail), list.Count(audit.Skip), list.Count(audit.Manual))
	if list.Fixing != nil {
		totals += fmt.Sprintf(" Fixed %s in %s.", rule.Count(list.Fixing.Fixed, "finding"), rule.Count(list.Fixing.Rounds, "round"))
	}
	return totals
}

func groupTitle(group rule.Group) string {
	return strings.ToUpper(string(group[:1])) + string(group[1:])
}

var statusColours = map[audit.Status]string{audit.Pass: "\x1b[32m", audit.Fail: severityColours[rule.Error], audit.Skip: faint, audit.Manual: severityColours[rule.Warn]}

func auditText(list *audit.Checklist, t textLayout) []byte {
	request, name := list.Result.Request, terminal.Printable(list.Name)
	out := fmt.Appendf(nil, "%s: %s tier", name, request.Tier)
	if request.NoDiff == nil {
		out = appendAll(out, ", ", rule.Count(len(request.Files), "file"), " changed against ", terminal.Printable(request.Base))
	}
	out = append(out, '\n')
	describe := func(indent string, finding *rule.Finding, label string) {
		at := placeOf(list.Result, finding)
		out = fmt.Appendf(out, "%s%s:%d:%d: %s: %s\n", indent, name, at.line, at.column, label, terminal.Printable(finding.Message))
	}
	for _, group := range audit.Groups {
		out = appendAll(out, "\n", t.style(bold), groupTitle(group), t.style(reset), "\n")
		for _, item := range list.In(group) {
			out = fmt.Appendf(out, "  %s%-6s%s %s", t.style(statusColours[item.Status]), item.Status, t.style(reset), item.Code)
			if item.Reason != "" {
				out = appendAll(out, ": ", terminal.Printable(item.Reason))
			}
			out = append(out, '\n')
			for _, finding := range item.Findings {
				describe("         ", &finding, finding.Severity.String())
			}
		}
	}
	out = appendAll(out, "\n", auditTotals(list), "\n")
	if list.Fixing != nil && len(list.Result.Findings) > 0 {
		out = append(out, "\nKnown limitations, which no safe fix removes:\n"...)
		for _, finding := range list.Result.Findings {
			describe("  ", &finding, finding.Rule.Code)
		}
	}
	return out
}

func auditJSON(list *audit.Checklist) []byte {
	out := appendString(nil, `{"version":1,"path":`, list.Name)
	out = appendString(out, `,"tier":`, string(list.Result.Request.Tier))
	out = appendString(out, `,"base":`, list.Result.Request.Base)
	if list.Fixing != nil {
		out = fmt.Appendf(out, `,"rounds":%d,"fixed":%d`, list.Fixing.Rounds, list.Fixing.Fixed)
	}
	separator := `,"items":[`
	for _, group := range audit.Groups {
		for _, item := range list.In(group) {
			out = appendString(append(out, separator...), "\n"+` {"group":`, string(group))
			out = appendString(out, `,"code":`, item.Code)
			out = appendString(out, `,"status":`, string(item.Status))
			out = appendString(out, `,"reason":`, item.Reason)
			out, separator = append(appendFindings(out, list.Result, item.Findings), '}'), ","
		}
	}
	return fmt.Appendf(out, "\n"+`],"summary":{"pass":%d,"fail":%d,"skip":%d,"manual":%d}}`+"\n",
		list.Count(audit.Pass), list.Count(audit.Fail), list.Count(audit.Skip), list.Count(audit.Manual))
}

var plainWords = lazy.Regexp(`^[A-Za-z ,;?]*$`)

// inert writes text as code unless it is mere words. Backslashes would not keep GitHub from linking an address or a mention.
func inert(text string) string {
	if plainWords.MatchString(text) {
		return text
	}
	return markdown.CodeSpan(terminal.Printable(text))
}

func auditMarkdown(list *audit.Checklist, notices []string) []byte {
	out := fmt.Appendf(nil, "## PR body audit\n\nTier `%s`: %s\n", list.Result.Request.Tier, auditTotals(list))
	for _, notice := range notices {
		out = appendAll(out, "\nNote: ", inert(notice), "\n")
	}
	for _, group := range audit.Groups {
		out = appendAll(out, "\n### ", groupTitle(group), "\n\n")
		var passed []string
		for _, item := range list.In(group) {
			if item.Status == audit.Pass && item.Findings == nil {
				passed = append(passed, "`"+item.Code+"`")
				continue
			}
			out = fmt.Appendf(out, "- **%s** `%s`", item.Status, item.Code)
			if item.Reason != "" {
				out = appendAll(out, ": ", inert(item.Reason))
			}
			out = append(out, '\n')
			for _, finding := range item.Findings {
				out = fmt.Appendf(out, "  - Line %d, %s: %s\n", placeOf(list.Result, &finding).line, finding.Severity, inert(finding.Message))
			}
		}
		if passed != nil {
			out = appendAll(out, "- **PASS** ", strings.Join(passed, ", "), "\n")
		}
	}
	return out
}
