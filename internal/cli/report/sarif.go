package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/analysis/version"
)

// sarifLayout writes SARIF 2.1.0. The rules come last, when it is known which are not built in.
type sarifLayout struct {
	builtIn []*rule.Rule
	added   map[string]*rule.Rule
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifLevels = [...]string{rule.Info: "note", rule.Warn: "warning", rule.Error: "error"}

func (sarifLayout) header() string {
	out := AppendString(nil, `{"$schema":`, sarifSchema)
	return string(out) + `,"version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":[`
}

func (l sarifLayout) tool() string {
	rules := slices.Clone(l.builtIn)
	for _, code := range slices.Sorted(maps.Keys(l.added)) {
		rules = append(rules, l.added[code])
	}
	out := AppendString(nil, `"tool":{"driver":{"name":"Proofmark","version":`, version.Number)
	out = append(out, `,"rules":[`...)
	for i, r := range rules {
		if i > 0 {
			out = append(out, ',')
		}
		out = AppendString(out, "\n"+` {"id":`, r.Code)
		out = AppendString(out, `,"shortDescription":{"text":`, r.Summary)
		out = AppendString(out, `},"fullDescription":{"text":`, r.Summary)
		out = AppendString(out, `},"help":{"text":`, cmp.Or(r.Doc, r.Summary))
		out = AppendString(out, `,"markdown":`, r.Explain())
		out = AppendString(out, `},"defaultConfiguration":{"level":`, sarifLevels[r.Severity])
		out = append(out, "}}"...)
	}
	return string(out) + "\n" + "]}}"
}

func (sarifLayout) separator() string { return "," }

func (l sarifLayout) footer(s Summary) string {
	return fmt.Sprintf("\n"+`],%s,"invocations":[{"executionSuccessful":%t}]}]}`+"\n", l.tool(), s.Failed == 0)
}

// In a SARIF message, brackets make links and braces placeholders.
var sarifMessage = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (sarifLayout) appendFile(out []byte, name string, result *engine.Result) []byte {
	uri := uriOf(name)
	for i := range result.Findings {
		if i > 0 {
			out = append(out, ',')
		}
		finding := &result.Findings[i]
		at := placeOf(result, finding)
		out = AppendString(out, "\n"+` {"ruleId":`, finding.Rule.Code)
		out = AppendString(out, `,"level":`, sarifLevels[finding.Severity])
		out = AppendString(out, `,"message":{"text":`, sarifMessage.Replace(finding.Message))
		out = AppendString(out, `},"locations":[{"physicalLocation":{"artifactLocation":{"uri":`, uri)
		out = fmt.Appendf(out, `},"region":{"startLine":%d,"startColumn":%d,"endLine":%d,"endColumn":%d}}}]}`, at.line, at.column, at.endLine, at.endColumn)
	}
	return out
}

func uriOf(name string) string {
	if filepath.VolumeName(name) != "" { // on another drive than the current folder
		return (&url.URL{Scheme: "file", Path: "/" + name}).String()
	}
	// A colon in the first name would be read as a scheme.
	return strings.ReplaceAll((&url.URL{Path: name}).EscapedPath(), ":", "%3A")
}
