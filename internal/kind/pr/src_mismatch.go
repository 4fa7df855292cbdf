package pr

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/text/source"
)

var srcMismatchRule = &rule.Rule{
	Code:     "PR_SRC_MISMATCH",
	Severity: rule.Error,
	Group:    rule.CitationGroup,
	Summary:  "A tag has two targets, or a label disagrees with its link.",
	Doc:      "Every use of a tag must lead to the same lines, and the file and lines in the index, or in a link's text, must be those of the link.",
	Bad:      "Retries now back off. " + exampleLink + strings.Replace(exampleIndex, "L10-20", "L30-40", 1),
	Good:     "Retries now back off. " + exampleLink + exampleIndex,
	Run:      sourceMismatch,
}

func sourceMismatch(pass *rule.Pass) {
	body, text := Body.Of(pass), pass.Doc.Text
	targets := body.Targets()
	checkTarget := func(tag prbody.Tag) {
		if first := targets[tag.Name]; tag.Target.Len() > 0 && !sameTarget(text, first, tag.Target) {
			pass.Report(tag.Span, fmt.Sprintf("[%s] leads elsewhere on line %d; give each target a tag of its own.", tag.Name, pass.Doc.Mapper().LineOf(first.Start)+1))
		}
	}
	for _, tag := range body.Tags {
		checkTarget(tag)
	}
	labels := map[string]string{}
	for _, entry := range body.Entries {
		checkTarget(entry.Tag)
		label := pass.Doc.Plain(entry.File)
		if earlier, repeated := labels[entry.Name]; repeated && earlier != label {
			pass.Report(entry.Span, "["+entry.Name+"] already has a row, for "+rule.Excerpt(earlier)+"; give each target a tag of its own.")
			continue
		}
		labels[entry.Name] = label
		checkLabel(pass, entry.File, targets[entry.Name])
	}
	for _, link := range body.Links {
		if body.EntryAt(link.Start) == nil && strings.Contains(link.Destination.In(text), "#L") {
			checkLabel(pass, link.Label, link.Destination)
		}
	}
}

func sameTarget(text string, a, b source.Span) bool {
	if a.In(text) == b.In(text) {
		return true
	}
	first, okFirst := citation.ReadURL(text, a)
	second, okSecond := citation.ReadURL(text, b)
	// The index may link to a place in the body itself, and the body to the index.
	return strings.HasPrefix(a.In(text), "#") || strings.HasPrefix(b.In(text), "#") ||
		okFirst && okSecond && first.Repository == second.Repository && first.Path == second.Path && slices.Equal(first.Lines(), second.Lines())
}

func checkLabel(pass *rule.Pass, label, destination source.Span) {
	file, lines, ok := targetOf(pass, destination)
	if !ok {
		return
	}
	plain, agrees := pass.Doc.Plain(label), true
	if !strings.Contains(prbody.NameKey(plain), prbody.NameKey(file)) {
		name, _, _ := strings.Cut(strings.ReplaceAll(plain, ":", " "), " ")
		name, _, _ = strings.Cut(strings.ReplaceAll(name, `\`, "/"), "#")
		agrees = !citation.HasSourceExtension(name) || strings.HasSuffix("/"+file, "/"+strings.TrimLeft(name, "./…")) || strings.HasSuffix(file, "/"+name) ||
			strings.Contains(name, "...") && path.Base(name) == path.Base(file)
	}
	if ranges := citation.RangesIn(pass.Doc, label); ranges != nil && lines.First > 0 {
		agrees = agrees && slices.ContainsFunc(ranges, func(r citation.Range) bool { return r.Lines == lines })
	}
	if !agrees {
		pass.Report(label, "The label says "+rule.Quote(plain)+", but the link leads to "+rule.Excerpt(file)+prbody.LinesLabel(lines)+".")
	}
}
