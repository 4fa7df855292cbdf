package rule

import (
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// Finding is one mistake.
type Finding struct {
	source.Span
	Rule     *Rule
	Severity Severity
	Message  string
	Section  string    // the title of the section that it is in or about
	Fixes    []fix.Fix // the best first; only the first can be safe
}

// SafeFix returns the fix that may be applied unasked, or nil.
func (f *Finding) SafeFix() *fix.Fix {
	if len(f.Fixes) > 0 && f.Fixes[0].Safe {
		return &f.Fixes[0]
	}
	return nil
}

// WithholdFix leaves the finding's safe fix, if it has one, to a person.
func (f *Finding) WithholdFix() {
	if f.SafeFix() != nil {
		f.Fixes = slices.Clone(f.Fixes)
		f.Fixes[0].Safe = false
	}
}

// Subject is a document and all that is known about it. The engine reads the files; a rule opens none.
type Subject struct {
	Doc        *markdown.Document
	Path       string // absolute, or "" for a buffer with no file
	Kind       kind.Kind
	Config     *config.Config
	Thresholds pipeline.Thresholds
	// ProjectNames returns what the projects around the document call themselves. It reads their files on first use.
	ProjectNames func() []string
	// Chunk is set for a section doc.
	Chunk *pipeline.Chunk
	// OwnSource is the file that the document is about, as the document names it, or "".
	OwnSource string
	// Citations are in the order of the text. There are none without a workspace.
	Citations []evidence.Verdict
	// Vocabulary is nil unless this is a section doc whose COBOL could be read.
	Vocabulary *evidence.Vocabulary

	// Body and Request are set for a PR body.
	Body    *prbody.Body
	Request *pullrequest.Request

	// Review is set for a write-up, and Reviewed holds the files of its hunks that the workspace has, by their paths in the diff.
	Review   *writeup.Review
	Reviewed map[string]*listing.File

	// Set and Artifact are set for an artifact of a requirement set. Exists tells of the targets of its
	// links, and Snapshot, if not nil, of its cited source at the last autoreview.
	Set      *reqset.Set
	Artifact *reqset.Artifact
	Exists   map[string]bool
	Snapshot *reqset.Snapshot
}

// Pass is one run of the rules over a subject. It belongs to one goroutine.
type Pass struct {
	*Subject
	Findings []Finding

	rule     *Rule
	severity Severity
	shared   map[any]any
}

// Run runs a rule, whose findings get the given severity.
func (p *Pass) Run(r *Rule, severity Severity) {
	p.rule, p.severity = r, severity
	r.Run(p)
}

// Report records a finding of the running rule. A message says what is wrong and what to do.
func (p *Pass) Report(span source.Span, message string, fixes ...fix.Fix) {
	p.Findings = append(p.Findings, Finding{span, p.rule, p.severity, message, p.rule.Section, fixes})
}

// Share returns a function that calls compute once per pass, for work that several rules need.
func Share[T any](compute func(*Pass) T) func(*Pass) T {
	key := &compute
	return func(p *Pass) T {
		if value, ok := p.shared[key]; ok {
			return value.(T)
		}
		value := compute(p)
		if p.shared == nil {
			p.shared = map[any]any{}
		}
		p.shared[key] = value
		return value
	}
}
