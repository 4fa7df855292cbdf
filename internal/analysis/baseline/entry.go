// Package baseline records findings, so that later runs can report new ones alone.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/engine"
)

// entry is a recorded finding. It has no position and no message, since both change while the mistake stays.
type entry struct {
	Path string `json:"path"`
	Code string `json:"code"`
	Text string `json:"text"`
	// Context is a hash of the finding's line. It only decides which of several like findings is the new one.
	Context string `json:"context"`
}

func compare(a, b entry) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Context, b.Context))
}

// ofWholePart are the rules that judge a document or a section. What they underline is incidental.
var ofWholePart = []string{
	"MIN_TOTAL_WORDS", "MISSING_SOURCES_BLOCK", "MISSING_SRC_FOOTNOTES", "PURPOSE_MISSING",
	"PURPOSE_TOO_SHORT_SENTENCES", "PURPOSE_TOO_SHORT_WORDS",
	"MISSING_DIAGRAM", "XREF_IN_EMPTY", "XREF_IN_MISSING_BLOCK", "LANGUAGE_PARITY",
	"COPYBOOK_INCLUSION_SIDECAR_UNEXPECTED", "COPYBOOK_STRUCTURE_IN_SIDECAR",
	"TLDR_MISSING", "TLDR_MULTI_SENTENCE", "TLDR_TOO_LONG",
	"PR_BREAKING_UNFLAGGED", "PR_CHANGE_TABLE_MISSING", "PR_CITATIONS_MISSING", "PR_SCOPE_MISSING", "PR_SUMMARY_MISSING",
	"PR_SUMMARY_TOO_LONG", "PR_TEMPLATE_INCOMPLETE", "PR_TOO_LONG", "PR_TOO_MANY_BADGES", "PR_VISUAL_MISSING",
}

// ofHistory are the rules that are silent where git's history is not to be had.
var ofHistory = []string{"CITATION_CHANGED", "CITATION_MOVED"}

// entriesOf returns an entry for each finding, in their order.
func entriesOf(path string, result *engine.Result) []entry {
	entries := make([]entry, len(result.Findings))
	text, mapper := result.Doc.Text, result.Doc.Mapper()
	hashedLine, context := -1, ""
	for i := range result.Findings {
		finding := &result.Findings[i]
		entries[i] = (entry{Path: path, Code: finding.Rule.Code})
		if slices.Contains(ofWholePart, finding.Rule.Code) {
			continue
		}
		if line := mapper.LineOf(finding.Start); line != hashedLine {
			hashedLine, context = line, hash(normalize(mapper.Line(line).In(text)))
		}
		entries[i].Text, entries[i].Context = shorten(normalize(finding.In(text))), context
	}
	return entries
}

func normalize(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}

func shorten(text string) string {
	const longest = 100
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…" + hash(text)
	}
	return text
}

// match reports which of the found entries are recorded. Each recorded one accounts for one at most.
func match(found, recorded []entry) []bool {
	withoutContext := func(e entry) entry { e.Context = ""; return e }
	onSameLine, anywhere := map[entry]int{}, map[entry]int{}
	for _, e := range recorded {
		onSameLine[e]++
		anywhere[withoutContext(e)]++
	}
	known := make([]bool, len(found))
	for i, e := range found {
		known[i] = onSameLine[e] > 0
		if known[i] {
			onSameLine[e]--
			anywhere[withoutContext(e)]--
		}
	}
	for i, e := range found {
		if !known[i] && anywhere[withoutContext(e)] > 0 {
			known[i] = true
			anywhere[withoutContext(e)]--
		}
	}
	return known
}
