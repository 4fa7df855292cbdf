package reqset

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

func FuzzRead(f *testing.F) {
	names := []string{"brd.md", "stories/us-001.md", "test-cases.md", "rtm.md", "api.md", "schema.md"}
	for i, seed := range []string{
		"# BRD-03: Pay\n\n| ID | Feature |\n|---|---|\n| F06 | é |\n\n- FR-001.1: x\n\n## Glossary\n\n- **Fee**: money\n\n## NFR\n\n**NFR-1** fast\n",
		"---\nid: US-001\nfor: [BR-001]\n---\n# Pay (US-001)\n\n**BRD-03** F06, US-004-AC1, ~~US-9~~, the `fees`\ntable, `GET/PUT /a/{b}` returns\n200.\n\n```gherkin\n@US-002\n```\n",
		"# Tests\n\n## US-001..003\n\n| ID | Story |\n|---|---|\n| TC-ALL-SEC | PAY-01 |\n\n- TC-E01-01: [US-001](us.md)\n",
		"# RTM\n\n| Story | Tests | DB table |\n|---|---|---|\n| US-001 → 007 | TC-E01-* (8) | fees (a), b_c |\n",
		"Base URL: /v1/x\n\n## POST /a\n\n201 Created\n\nMethod: GET\nPath: /b\n\n| Method | Path |\n|---|---|\n| PUT | /c?d |\n\n```\nGET /e\n```\n",
		"## fees\n\n| Column | Type |\n|---|---|\n| id | uuid |\n\n```sql\nCREATE TABLE a (\n b int\n);\n```\n",
	} {
		f.Add(uint8(i), seed)
	}
	conventions := NewConventions(Settings{})
	f.Fuzz(func(t *testing.T, name uint8, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\uFEFF") {
			return
		}
		read := func(text string) []string {
			doc, err := markdown.Parse(text)
			if err != nil {
				return nil
			}
			return describeChecked(t, conventions, conventions.Read("/set", "/set/"+names[int(name)%len(names)], doc))
		}
		want := read(text)
		for _, saved := range []string{strings.ReplaceAll(text, "\n", "\r\n"), "\uFEFF" + text} {
			if got := read(saved); !slices.Equal(got, want) {
				t.Fatalf("%q is read differently:\n%s", saved, cmp.Diff(want, got))
			}
		}
	})
}

// describeChecked holds the spans to the text and the IDs to their set, and describes all without offsets.
func describeChecked(t *testing.T, conventions *Conventions, a *Artifact) (described []string) {
	text, set := a.Doc.Text, NewSet("/set", conventions, []*Artifact{a})
	add := func(span source.Span, facts ...any) {
		if span.Start < 0 || span.Len() < 0 || span.End > len(text) || !utf8.ValidString(text[:span.Start]) || !utf8.ValidString(span.In(text)) {
			t.Fatalf("%q: %v is no span of it, for %v", text, span, facts)
		}
		described = append(described, fmt.Sprintln(a.Line(span.Start), facts))
	}
	for _, d := range a.Definitions {
		add(d.Span, "defines", d.ID, set.Repeats(a, d), len(set.Item(d.ID).Links))
		add(d.Scope)
		if !d.Scope.Covers(d.Span) {
			t.Fatalf("%q: %+v lies outside its scope", text, d)
		}
	}
	for i, ref := range a.References {
		items, missing := set.Resolve(ref)
		add(ref.Span, "refers to", ref.ID, ref.Through, ref.Wildcard, ref.Tag, len(items), missing)
		add(ref.CountAt)
		if id, _, _ := strings.Cut(ref.ID, " "); !strings.HasPrefix(ref.In(text), id) || i > 0 && ref.Start < a.References[i-1].End {
			t.Fatalf("%q: %+v is out of place", text, ref)
		}
		if isPlain := !ref.Short && !ref.Wildcard && ref.Through == ""; isPlain && set.Item(ref.ID) != nil && missing != "" {
			t.Fatalf("%q: %s is defined, and yet missing", text, ref.ID)
		}
	}
	for _, endpoint := range slices.Concat(a.Endpoints, a.EndpointUses) {
		add(endpoint.Span, endpoint.Methods, endpoint.Path, endpoint.IsPage, len(endpoint.Statuses))
	}
	for _, table := range slices.Concat(a.Tables, a.TableUses) {
		add(table.Span, "table", table.Name)
	}
	for _, field := range a.Fields {
		add(field.TypeAt, field.Table, field.Name, field.Class)
	}
	for _, term := range a.Terms {
		add(term.Span, term.Name, term.Meaning)
	}
	return described
}
