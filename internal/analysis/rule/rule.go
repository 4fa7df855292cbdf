// Package rule defines what a rule is, what it is given and what it reports.
package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/kind"
)

// Severity ranks findings; a greater one is worse.
type Severity uint8

// The severities.
const (
	Info Severity = iota + 1
	Warn
	Error
)

var severityNames = [...]string{Info: "info", Warn: "warn", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity reads a severity's name.
func ParseSeverity(name string) (Severity, error) {
	if i := slices.Index(severityNames[:], strings.ToLower(name)); i > 0 {
		return Severity(i), nil
	}
	return 0, fmt.Errorf("unknown severity %q; use error, warn or info", name)
}

// Group sorts the rules that run on a PR body. A rule that names none is about Markdown.
type Group string

// The groups.
const (
	CitationGroup  Group = "citation"
	StructureGroup Group = "structure"
	AccuracyGroup  Group = "accuracy"
	VoiceGroup     Group = "voice"
	MarkdownGroup  Group = "markdown"
)

// Rule is one check. Hover, `rules explain`, the rule reference and a test of both examples all
// come from this value.
type Rule struct {
	Code       string
	Severity   Severity
	SeverityIn map[kind.Kind]Severity // where it differs
	Kinds      []kind.Kind            // nil means every kind
	Section    string                 // the section that findings are about, when that is fixed
	ByReviewer bool                   // it stands for a reviewer's judgement, which gates nothing unasked
	InGate     bool                   // `section` and `sweep` run it unasked
	OfCitation bool                   // its findings are verdicts on citations, one at most for each
	LivingOnly bool                   // in a record, it reports only on lines that are not committed yet
	Group      Group                  // its heading in the audit of a PR body

	Summary string // one sentence: what is wrong
	Doc     string // Markdown: the details, the reason, the fix
	Bad     string // a document on which the rule fires
	Good    string // the same, put right

	// Skips, if set, says why the rule has nothing to check in a subject, or returns "".
	Skips func(*Subject) string
	Run   func(*Pass)
}

// AppliesTo reports whether the rule runs on documents of a kind.
func (r *Rule) AppliesTo(k kind.Kind) bool { return r.Kinds == nil || slices.Contains(r.Kinds, k) }

// SeverityFor returns the default severity in documents of a kind.
func (r *Rule) SeverityFor(k kind.Kind) Severity {
	if severity, ok := r.SeverityIn[k]; ok {
		return severity
	}
	return r.Severity
}

var registry []*Rule

var backticks = strings.NewReplacer("´", "`")

// Register adds a built-in rule. A rule's file calls it from init.
// In the rule's texts ´ stands for a backtick, which a Go raw string cannot hold.
func Register(r *Rule) {
	for _, text := range []*string{&r.Summary, &r.Doc, &r.Bad, &r.Good} {
		*text = backticks.Replace(*text)
	}
	r.Group = cmp.Or(r.Group, MarkdownGroup)
	at, taken := search(r.Code)
	if taken {
		panic("two rules have the code " + r.Code)
	}
	registry = slices.Insert(registry, at, r)
}

// All returns the built-in rules, by code. The caller must not change them.
func All() []*Rule { return registry }

// Codes returns the codes of the built-in rules.
func Codes() []string {
	codes := make([]string, len(registry))
	for i, r := range registry {
		codes[i] = r.Code
	}
	return codes
}

// Find returns the built-in rule with a code in any letter case, or nil.
func Find(code string) *Rule {
	if at, ok := search(strings.ToUpper(code)); ok {
		return registry[at]
	}
	return nil
}

func search(code string) (int, bool) {
	return slices.BinarySearchFunc(registry, code, func(r *Rule, code string) int { return strings.Compare(r.Code, code) })
}
