package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/kind"
)

const (
	chargeDoc     = "docs/en/FINE01.CBL/sections/a100-charge.md"
	chargeBundle  = "docs/_shared/FINE01.CBL/_bundles/a100-charge.bundle.json"
	chargeDiagram = "docs/_shared/FINE01.CBL/diagrams/section-a100-charge.mmd"
	loanDoc       = "docs/en/LOAN.CPY/sections/loan-record.md"
	loanBundle    = "docs/_shared/LOAN.CPY/_bundles/loan-record.bundle.json"
)

func pipelineTree() fs.FS { return os.DirFS(filepath.Join(testenv.Root(), "testdata", "pipeline")) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// tree is a copy of a project in testdata.
type tree struct {
	testenv.Repo
	tb testing.TB
}

func newTree(tb testing.TB) *tree { return copyOf(tb, pipelineTree()) }

func copyOf(tb testing.TB, project fs.FS) *tree {
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	must(tb, err)
	dir = filepath.Join(dir, "mes données 日本")
	must(tb, os.CopyFS(dir, project))
	return &tree{testenv.Repo{T: tb, Dir: dir}, tb}
}

func (t *tree) replace(name, old, with string) {
	t.tb.Helper()
	text := t.Read(name)
	if !strings.Contains(text, old) {
		t.tb.Fatalf("%s has no %q", name, old)
	}
	t.Write(name, strings.Replace(text, old, with, 1))
}

func (t *tree) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "proofmark", args...)
	cmd.Dir, cmd.Env = t.Dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return cmd
}

// run returns the output of a command that must end with the given code.
func (t *tree) run(code int, args ...string) []byte {
	t.tb.Helper()
	var stderr strings.Builder
	cmd := t.command(t.tb.Context(), args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != code {
		t.tb.Fatalf("%v: %v, want exit code %d\n%s%s", args, err, code, out, &stderr)
	}
	return out
}

type finding struct {
	Line                    int
	Code, Severity, Message string
}

func sorted(findings []finding) []finding {
	slices.SortFunc(findings, func(a, b finding) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return findings
}

func (t *tree) section(code int, args ...string) []finding {
	t.tb.Helper()
	var review struct{ Findings []finding }
	must(t.tb, json.Unmarshal(t.run(code, append([]string{"section", "--no-write"}, args...)...), &review))
	return review.Findings
}

func TestEachRuleOfTheGateFiresAlone(t *testing.T) {
	const summary, opening = "Charges a reader for each day that a book is overdue.", "The library charges"
	breaks := map[string]struct{ file, old, with string }{
		"TLDR_MISSING":                {chargeDoc, "## Summary", "## Overview"},
		"TLDR_TOO_LONG":               {chargeDoc, "is overdue", "is " + strings.Repeat("long ", 20) + "overdue"},
		"TLDR_MULTI_SENTENCE":         {chargeDoc, summary, summary + " It is fair."},
		"TLDR_FORBIDDEN_TOKEN":        {chargeDoc, "is overdue", "is overdue, by `PERFORM`"},
		"PURPOSE_MISSING":             {chargeDoc, "## Purpose", "## Aim"},
		"PURPOSE_TOO_SHORT_SENTENCES": {chargeDoc, "it.\nA book", "it, and a book"},
		"PURPOSE_TOO_SHORT_WORDS":     {chargeDoc, " is meant to bring books back to the shelves, and not to earn money", " works"},
		"PURPOSE_FORBIDDEN_OPENER":    {chargeDoc, opening, "This section contains the following: it charges"},
		"PURPOSE_LINE_COUNT_PROSE":    {chargeDoc, opening, "In 120 lines the library charges"},
		"INLINE_FILE_TAG":             {chargeDoc, "costs nothing", "costs nothing [FILE:L7-L8]"},
		"MISSING_SOURCES_BLOCK":       {chargeDoc, "## Sources", "## Notes"},
		"MISSING_SRC_FOOTNOTES":       {chargeDoc, "late.[^src-1]", "late."},
		"IDENTIFIER_NOT_BACKTICKED":   {chargeDoc, "`LOAN-FINE`", "LOAN-FINE"},
		"BANNED_BANNER":               {chargeDoc, "## Summary", "> Self-contained document. Bundles the chunk and facts.json for review.\n\n## Summary"},
		"MIN_TOTAL_WORDS":             {"config/templates/section-doc.profile.yaml", "60", "600"},
		"MISSING_DIAGRAM":             {chargeBundle, "section-a100-charge.mmd", "absent.mmd"},
		"XREF_IN_MISSING_BLOCK":       {chargeDoc, "Called / used by (incoming)", "Neighbours"},
		"XREF_IN_EMPTY":               {chargeDoc, "- `DESK01.CBL`, when a book is returned.", "_None._"},

		"COPYBOOK_INCLUSION_SIDECAR_DRIFT":      {loanDoc, "RENEW01 -->", "RENEW02 -->"},
		"COPYBOOK_INCLUSION_SIDECAR_UNEXPECTED": {loanBundle, "RENEW01.CBL", "FINE01.CBL"},
		"COPYBOOK_STRUCTURE_IN_SIDECAR":         {loanDoc, "flowchart LR", "classDiagram"},
	}
	for _, each := range kind.Catalog.Rules {
		if !each.InGate {
			continue
		}
		t.Run(each.Code, func(t *testing.T) {
			t.Parallel()
			change, ok := breaks[each.Code]
			if !ok {
				t.Fatal("no change breaks this rule")
			}
			pipeline, bundle := newTree(t), chargeBundle
			pipeline.replace(change.file, change.old, change.with)
			if strings.HasPrefix(each.Code, "COPYBOOK_") {
				bundle = loanBundle
			}
			if each.Code == "COPYBOOK_STRUCTURE_IN_SIDECAR" {
				pipeline.replace("docs/_shared/LOAN.CPY/diagrams/section-loan-record.mmd", change.old, change.with)
			}
			code, severity := 1, "error"
			if slices.Contains([]string{"IDENTIFIER_NOT_BACKTICKED", "MIN_TOTAL_WORDS", "MISSING_DIAGRAM", "COPYBOOK_INCLUSION_SIDECAR_UNEXPECTED"}, each.Code) {
				code, severity = 0, "warn"
			}
			if got := pipeline.section(code, "--bundle", bundle); len(got) != 1 || got[0].Code != each.Code || got[0].Severity != severity {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestEditorCheckAndSectionAgree(t *testing.T) {
	const translation = "docs/it/FINE01.CBL/sections/a100-charge.md"
	pipeline := newTree(t)
	pipeline.replace(translation, "`LOAN-FINE`", "LOAN-FINE[^lost]")
	pipeline.replace(translation, "- `DESK01.CBL`, alla restituzione di un libro.", "_Nessuno._")
	pipeline.replace(translation, "L7–L8", "L70–L80")
	pipeline.replace(chargeBundle, `"chunk":`, `"profile": {"max_tldr_words": 5}, "chunk":`)
	must(t, os.Remove(pipeline.Path(chargeDiagram)))

	want := sorted(pipeline.section(1, "--all-rules", "--bundle", chargeBundle, "--language", "it"))
	for _, code := range []string{"IDENTIFIER_NOT_BACKTICKED", "FOOTNOTE_UNDEFINED", "XREF_IN_EMPTY", "CITATION_", "LANGUAGE_PARITY", "TLDR_TOO_LONG", "MISSING_DIAGRAM"} {
		if !slices.ContainsFunc(want, func(f finding) bool { return strings.HasPrefix(f.Code, code) }) {
			t.Errorf("section found no %s in %+v", code, want)
		}
	}
	var checked struct {
		Files []struct{ Findings []finding }
	}
	must(t, json.Unmarshal(pipeline.run(1, "check", "--format", "json", translation), &checked))
	if diff := cmp.Diff(want, sorted(checked.Files[0].Findings)); diff != "" {
		t.Errorf("-section +check:\n%s", diff)
	}

	// The server may publish a quick result before the full one.
	editor := &desk{Repo: &pipeline.Repo, t: t}
	editor.serve()
	editor.open(translation)
	for {
		var published []finding
		for _, d := range editor.diagnostics(translation) {
			published = append(published, finding{d.Range.Start.Line + 1, d.Code, []string{"error", "warn", "info", "hint"}[d.Severity-1], d.Message})
		}
		diff := cmp.Diff(want, sorted(published))
		if diff == "" {
			return
		}
		t.Logf("-section +editor:\n%s", diff)
	}
}
