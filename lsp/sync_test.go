package lsp

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/dev/sample"
	"github.com/proofmark/proofmark/internal/text/source"
)

// The server runs in this process, because the protocol has no way to ask for its text.
func TestIncrementalEditsKeepTheTextEqual(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		must(t, seed.Set("1"))
	}
	pieces := rapid.SampledFrom([]string{"a", "WS-TOTAL", " ", "\n", "\r\n", "\r", "漢", "😀", "e\u0301", "⚠\ufe0f", "\u2028", "\ufeff", "`", "\x00"})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 12), func(parts []string) string { return strings.Join(parts, "") })
	places := rapid.Custom(func(t *rapid.T) position {
		column := rapid.OneOf(rapid.IntRange(0, 14), rapid.Just(1<<31-1))
		return position{rapid.IntRange(0, 7).Draw(t, "line"), column.Draw(t, "character")}
	})
	for _, encoding := range encodings {
		t.Run(encoding, func(t *testing.T) {
			e, s := embed(t)
			e.initialize(offering(encoding), nil)

			rapid.Check(t, func(t *rapid.T) {
				text := texts.Draw(t, "text")
				e.open(untitled, text)
				for version := range rapid.IntRange(1, 5).Draw(t, "messages") {
					var changes []object
					for range rapid.IntRange(1, 6).Draw(t, "changes") {
						typed := texts.Draw(t, "typed")
						if rapid.IntRange(0, 15).Draw(t, "whole") == 15 {
							text, changes = typed, append(changes, object{"text": typed})
							continue
						}
						where := span{places.Draw(t, "start"), places.Draw(t, "end")}
						if offsetIn(text, where.Start, encoding) > offsetIn(text, where.End, encoding) {
							where.Start, where.End = where.End, where.Start
						}
						text, changes = replaced(text, where, typed, encoding), append(changes, object{"range": where, "text": typed})
					}
					e.change(untitled, version+2, changes...)
					e.pull(untitled, "")
					if got := s.snapshot(untitled).text; got != text {
						t.Fatalf("the server has %q, the editor %q", got, text)
					}
				}
				e.unread = nil
			})
		})
	}
}

func TestNegativePositionIsClampedNotTakenForTheWholeText(t *testing.T) {
	e := start(t, pulling, nil)
	e.open(untitled, faulty)
	e.change(untitled, 2, object{"range": onLine(-1, -1, -1), "text": "Intro.\n\n"})
	equal(t, "range", e.pull(untitled, "").Items[0].Range, onLine(2, 4, 15))
}

// BenchmarkManyChanges is a fix-all as the editors report it, which must take no pass over the text for each change.
func BenchmarkManyChanges(b *testing.B) {
	const pieces = 10_000
	for layout, ending := range map[string]string{"many lines": "\n", "one line": " "} {
		text, sent := strings.Repeat(strings.Repeat("x", 99)+ending, pieces), []object{}
		for i := range pieces {
			at := onLine(i, 4, 4)
			if ending == " " {
				at = onLine(0, 100*i, 100*i)
			}
			sent = append(sent, object{"range": at, "text": "`"})
		}
		var changes []change
		must(b, protocol.Unmarshal(marshal(b, sent), &changes))
		for _, order := range []string{"first to last", "last to first"} {
			b.Run(layout+", "+order, func(b *testing.B) {
				for b.Loop() {
					applyChanges(text, changes, source.UTF16)
				}
			})
			slices.Reverse(changes)
		}
	}
}

// BenchmarkEditToDiagnostics is one keystroke in a 20 KB section doc, through the real binary.
func BenchmarkEditToDiagnostics(b *testing.B) {
	e := start(b, `{}`, nil)
	e.open(untitled, sample.SectionDoc(1, 20<<10))
	findings := len(e.published().Diagnostics)
	for version := 2; b.Loop(); version++ {
		e.change(untitled, version, object{"range": onLine(0, 3, 4), "text": string(rune('1' + version%9))})
		equal(b, "version", e.published().Version, version)
	}
	b.ReportMetric(float64(findings), "findings")
}
