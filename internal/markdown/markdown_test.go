package markdown_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
)

func parse(t *testing.T, text string) *markdown.Document {
	t.Helper()
	doc, err := markdown.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestProseRuns(t *testing.T) {
	for text, want := range map[string][]string{
		"a [b] c! d":                           {"a [b] c! d"},
		"a\r\nb  \r\nc\rd":                     {"a", "b", "c", "d"},
		"a *b* `c` [d](e) ![f](g) h":           {"a ", "b", " ", " ", " ", " h"},
		"a https://b.c/_d_/e, f@g.hi www.j.k.": {"a ", ", ", " ", "."},
		"a {{b}} $c$ $$d\ne$$ $5 or $6":        {"a ", " ", " ", " $5 or $6"},
		"a[^1] [b.go:L1] c\n\n[^1]: d\n\n\te":  {"a", " ", " c"},
		"---\nb: c\n---\n# d\n> e\n\na":        {"a"},
		"---\nnot front matter\n\n---":         {"not front matter"},
		"- [x] a\n  ```\n  b\n  ```":           {" a"},
		"> [!TIP] a\n> b":                      {" a", "b"},
		"| h |\n|---|\n| a |":                  {"a"},
		"<div>\n    a <kbd>b</kbd>\n</div>":    {"    a "},
		"> [!TIP]\n> <p>a\n> b</p>":            {"a", "b"},
		"<div><pre>\n\nb\n\n</pre></div>\n\na": {"a"},
		"a\n| h |\n|-|\n| b |\n---":            {"a", "b"},
		"!!! note\n\n    a\n\nb":               {"a", "b"},
	} {
		var got []string
		for _, run := range parse(t, text).Runs {
			if run.IsProse() {
				got = append(got, run.In(text))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestLinkSpans(t *testing.T) {
	const text = "[a](b) [*c*](<d> \"t\") ![e][f] [f]\n\n[f]: g"
	var got []string
	for _, link := range parse(t, text).Links {
		got = append(got, link.In(text)+" "+link.Label.In(text)+" "+link.Destination.In(text))
	}
	want := []string{"[a](b) a b", "[*c*](<d> \"t\") *c* d", "![e][f] e g", "[f] f g", "[f]: g f g"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSectionsRunToTheNextHeadingOfTheirLevel(t *testing.T) {
	const text = "## a\n1\n### b\n2\n\nc\n=\n3"
	var got []string
	for _, heading := range parse(t, text).Headings {
		got = append(got, heading.Title+":"+heading.Body.In(text))
	}
	if diff := cmp.Diff([]string{"a:\n1\n### b\n2\n\n", "b:\n2\n\n", "c:\n3"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCountWords(t *testing.T) {
	for text, want := range map[string]int{
		"don't well-known snake_case a--b - c": 6,
		"`PAY01`-based **b**old<br>next":       3,
		"cafe\u0301 Привет 한국어 漢字かな":           7,
		"a&nbsp;b\u00a0c &amp; 😀":              3,
		"[a b](c) https://d.e/f g[^h]":         4,
	} {
		if got := parse(t, text).CountWords(source.Span{End: len(text)}); got != want {
			t.Errorf("%q has %d words, want %d", text, got, want)
		}
	}
}

func TestDepthLimit(t *testing.T) {
	for _, opener := range []string{"> ", "- ", "1. "} {
		parse(t, strings.Repeat(opener, markdown.MaxDepth)+"a\n"+strings.Repeat(opener, markdown.MaxDepth)+"b")
		for _, depth := range []int{markdown.MaxDepth + 1, 100_000} {
			_, err := markdown.Parse("a\n\n" + strings.Repeat(opener, depth) + "b")
			if refused, ok := errors.AsType[*markdown.LimitError](err); !ok || refused.Line != 3 {
				t.Errorf("%q × %d: got %v", opener, depth, err)
			}
		}
	}
}
