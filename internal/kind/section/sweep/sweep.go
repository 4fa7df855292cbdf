// Package sweep is the work of `proofmark sweep`.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind/section/gate"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/text/terminal"
	"github.com/proofmark/proofmark/internal/workspace/batch"
)

// Options are the command's flags.
type Options struct {
	gate.Options
	Source    string
	Languages []string // nil leaves them to the pipeline's settings
}

type run struct {
	*gate.Gate
	code exit.Code

	output                                   strings.Builder
	passed, failed, unchecked, errors, warns int
}

// Run reviews every section doc of one source. Its error carries the exit code.
func Run(ctx context.Context, p *project.Project, options Options) error {
	if options.Source == "" {
		return errors.New("name the source file with --source")
	}
	g, err := gate.Open(p, options.Options)
	if err != nil {
		return err
	}
	g.Section.Languages, err = languages(options.Languages, g.Dir.Abs(pipeline.SettingsFile))
	if err != nil {
		return exit.With(exit.Usage, err)
	}
	source, err := g.FindSource(options.Source)
	if err != nil {
		return err
	}
	r := &run{Gate: g}
	targets := r.preflight(source)
	if r.code != exit.OK {
		g.Log.Notice("nothing was checked or written")
		return r.code
	}

	bar, done := terminal.NewProgress(p.Log.Out, len(targets)), 0
	for o := range batch.Map(slices.Values(targets), func(target gate.Target) outcome { return r.review(ctx, target) }) {
		if ctx.Err() != nil {
			bar.Clear()
			return exit.Interrupted
		}
		if o.err != nil || o.verdict.Notices != nil {
			bar.Clear()
		}
		r.record(o)
		done++
		bar.Show(done)
	}
	bar.Clear()
	return gate.Finish(p.Stdout, r.output.String()+r.total(source), r.code)
}

func languages(typed []string, settings string) (pipeline.Languages, error) {
	if typed != nil {
		parsed, err := pipeline.ParseLanguages(typed)
		if err != nil {
			return nil, fmt.Errorf("--languages: %w", err)
		}
		return parsed, nil
	}
	listed, err := pipeline.ReadLanguages(settings)
	if listed == nil && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		return pipeline.Languages{"en"}, nil
	}
	return listed, err
}

type outcome struct {
	verdict *gate.Verdict
	err     error
}

func (r *run) review(ctx context.Context, target gate.Target) outcome {
	if err := gate.Freshness(target.Bundle); err != nil {
		return outcome{err: err}
	}
	path, err := r.SidecarPath(target)
	if err != nil {
		return outcome{err: err}
	}
	verdict, err := r.Review(ctx, target, path)
	if err == nil {
		err = exit.With(exit.Input, verdict.File.Write(verdict.Encoded))
	}
	return outcome{verdict, err}
}

func (r *run) record(o outcome) {
	if o.err != nil {
		r.unchecked++
		r.fail(o.err)
		return
	}
	verdict := o.verdict
	for _, notice := range verdict.Notices {
		if r.IsNew(notice) {
			r.Log.Notice(notice)
		}
	}
	r.errors += verdict.Count(rule.Error)
	r.warns += verdict.Count(rule.Warn)
	name := terminal.Printable(verdict.Document)
	if verdict.OK {
		r.passed++
	} else {
		r.failed++
		r.fail(exit.Findings)
		r.output.WriteString("FAIL " + name + ": " + r.Describe(verdict))
	}
	// No other gate compares the languages, so this warning does not stay in the sidecar.
	for _, finding := range verdict.Findings {
		if finding.Code == "LANGUAGE_PARITY" && finding.Is(rule.Warn) {
			r.output.WriteString("WARN " + name + ": " + gate.Line(finding))
		}
	}
}

func (r *run) total(source gate.Source) string {
	word := "OK"
	if r.code != exit.OK {
		word = "FAIL"
	}
	return fmt.Sprintf("%s: %s (%s): %d passed, %d failed, %d not checked; %d error(s), %d warn(s)\n", word,
		terminal.Printable(source.Location.Source), strings.Join(r.Section.Languages, ","), r.passed, r.failed, r.unchecked, r.errors, r.warns)
}

// precedence lists the exit codes, each winning over those before it.
var precedence = []exit.Code{exit.OK, exit.Findings, exit.Stale, exit.Input, exit.Usage}

// fail shows the errors that are not nil, and keeps the worst exit code.
func (r *run) fail(errs ...error) {
	for _, err := range errs {
		code, unshown := exit.Of(err)
		if slices.Index(precedence, code) > slices.Index(precedence, r.code) {
			r.code = code
		}
		if unshown != nil && r.IsNew(unshown.Error()) {
			r.Log.Error(unshown)
		}
	}
}
