// Package engine checks documents. The editor, the command line and CI all go through it, which is
// why they agree.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/repo"

	// Each set registers its rules.
	_ "github.com/proofmark/proofmark/internal/claim/rules"
	_ "github.com/proofmark/proofmark/internal/kind/general"
	_ "github.com/proofmark/proofmark/internal/kind/general/rendering"
	_ "github.com/proofmark/proofmark/internal/kind/pr"
	_ "github.com/proofmark/proofmark/internal/kind/requirements"
	_ "github.com/proofmark/proofmark/internal/kind/section"
	_ "github.com/proofmark/proofmark/internal/kind/writeup"
)

// Engine checks documents, and remembers the other files that it read for them.
// It is safe for concurrent use.
type Engine struct {
	files filecache.Cache
	repos *repo.Store

	requirements requirementSets
}

// New returns an engine that has read nothing yet.
func New() *Engine {
	e := &Engine{}
	e.repos = repo.NewStore(&e.files)
	return e
}

// Refresh forgets the files that changed on disk, and reports whether earlier results may be stale.
func (e *Engine) Refresh() bool {
	changed := e.files.Refresh()
	if changed {
		e.repos.Invalidate()
		e.requirements.forget()
	}
	return changed
}

// Close releases what the engine holds. It stays usable.
func (e *Engine) Close() {
	e.repos.Close()
	e.requirements.close()
	e.files.Clear()
}

// Result is what a check found. It is not changed once returned.
type Result struct {
	*rule.Subject
	Findings []rule.Finding // by position, then code
	// Record says why the document is taken to tell how things were, or is "" for a living one.
	Record string
	// Notices say what could not be checked, or was read in an unusual way.
	Notices []string
	// Skipped says what cannot be checked in this workspace. Other documents repeat it, so show each once.
	Skipped []string
	// Pending says that a quick check went without git's latest answers, so a full one should follow.
	Pending bool
	// Broken are the bundles, profiles, rule files and reviews that could not be read, and were done without. See [BrokenProfile].
	Broken []error
	// ProfilePath is the most specific file that set a threshold, or "".
	ProfilePath string
	// Panics are bugs in rules. Each cost its own rule's findings and no others.
	Panics []error

	options SectionOptions
	past    *evidence.Past // set for a record
}

// Check runs the rules of the document's kind. Its error says which limit the document is over,
// without naming the document, or is the context's.
func (e *Engine) Check(ctx context.Context, in Input) (*Result, error) {
	if len(in.Text) > textfile.MaxSize {
		return nil, textfile.ErrTooLarge
	}
	doc, err := in.parse()
	if err != nil {
		return nil, err
	}
	settings := cmp.Or(in.Config, &config.Config{})
	directives := readDirectives(doc)
	result := &Result{options: in.Section, Notices: directives.notices, Subject: &rule.Subject{
		Doc:    doc,
		Path:   in.Path,
		Kind:   cmp.Or(in.Kind, directives.kind, settings.KindOf(in.Path)),
		Config: settings,

		ProjectNames: sync.OnceValue(func() []string { return e.projectNames(in) }),
	}}
	e.gather(ctx, in, result)
	if err := result.run(ctx, e.rulesFor(in, result)); err != nil {
		return nil, err
	}
	e.addReviews(in, result)
	slices.SortStableFunc(result.Findings, func(a, b rule.Finding) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return strings.Compare(a.Rule.Code, b.Rule.Code)
	})
	result.Findings = slices.DeleteFunc(result.Findings, directives.suppress)
	result.respectRecord()
	result.protectDrift(in.asksFor)
	result.Findings = slices.DeleteFunc(result.Findings, func(finding rule.Finding) bool { return !in.asksFor(finding.Rule) })
	nameSections(doc, result.Findings)
	return result, nil
}

// gather settles the document's kind, and reads the other files that its rules need.
func (e *Engine) gather(ctx context.Context, in Input, result *Result) {
	doc, settings := result.Doc, result.Config
	detected := result.Kind == ""
	if detected {
		result.Kind = kind.Detect(doc, in.Path, settings.Section.Headings, settings.Writeup.Tiers())
	}
	result.OwnSource = pipeline.OwnSource(doc, in.Path)
	switch {
	case result.Kind == kind.Section:
		e.gatherChunk(in, result)
	case result.Kind == kind.Writeup:
		e.gatherReview(ctx, in, result)
	case in.Set != nil:
		e.gatherRequirements(in, "", result)
	case result.Kind == kind.Requirements, result.Kind == kind.General && detected:
		// Only the files around a document can show that it is an artifact.
		if root := e.requirementRoot(doc, in.Path, settings); root != "" {
			result.Kind = kind.Requirements
			e.gatherRequirements(in, root, result)
		}
	}
	if !in.Section.GateOnly {
		e.gatherRecord(ctx, in, result)
		e.gatherEvidence(ctx, in, result)
	}
}

func (r *Result) run(ctx context.Context, rules []*rule.Rule) error {
	pass := &rule.Pass{Subject: r.Subject}
	for _, each := range rules {
		if !each.AppliesTo(r.Kind) || !r.options.admits(each) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		severity := each.SeverityFor(r.Kind)
		if level := r.Config.Rules[each.Code]; level != "" {
			severity, _ = rule.ParseSeverity(level) // the config's reader has checked it
		}
		if r.options.WholeFile && each.Code == "MIN_TOTAL_WORDS" {
			severity = rule.Error
		}
		if err := r.runGuarded(pass, each, severity); err != nil {
			r.Panics = append(r.Panics, err)
		}
	}
	r.Findings = pass.Findings
	return nil
}

// WhySkipped says why a rule of the document's kind did not run, or returns "".
func (r *Result) WhySkipped(each *rule.Rule) string {
	level := r.Config.Rules[each.Code]
	switch isHouseStyle := strings.HasPrefix(each.Code, "PR_") && each.Severity < rule.Error && each.Group != rule.AccuracyGroup; {
	case level == config.Off:
		return "the config turns it off"
	case level == "" && isHouseStyle && r.Config.PR.Style == config.LightStyle:
		return "pr.style is light"
	case each.Skips != nil:
		return each.Skips(r.Subject)
	}
	return ""
}

func (r *Result) runGuarded(pass *rule.Pass, each *rule.Rule, severity rule.Severity) (err error) {
	before := len(pass.Findings)
	defer func() {
		if cause := recover(); cause != nil {
			pass.Findings = pass.Findings[:before]
			err = fmt.Errorf("rule %s failed and was skipped; this is a bug in Proofmark: %v\n%s", each.Code, cause, debug.Stack())
		}
	}()
	if r.WhySkipped(each) == "" {
		pass.Run(each, severity)
	}
	return nil
}

// nameSections gives each finding the title of the outermost section around it, the H1 aside.
func nameSections(doc *markdown.Document, findings []rule.Finding) {
	var section *markdown.Heading
	headings := doc.Headings
	for i := range findings {
		finding := &findings[i]
		for ; len(headings) > 0 && headings[0].Start <= finding.Start; headings = headings[1:] {
			if headings[0].Level == 1 {
				section = nil
			} else if section == nil || headings[0].Level <= section.Level {
				section = &headings[0]
			}
		}
		if finding.Section == "" && section != nil {
			finding.Section = section.Title
		}
	}
}
