package source_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/text/source"
)

func TestMapperAgreesWithCounting(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "é", "漢", "😀", "\n", "\r\n", "\r ", strings.Repeat("x😀", 100)})
	testenv.Property(t, func(t *rapid.T) {
		parts := rapid.SliceOf(pieces).Draw(t, "parts")
		mapper := source.NewMapper(strings.Join(parts, ""))
		offset, line, onLine := 0, 0, ""
		for _, part := range parts {
			offset, onLine = offset+len(part), onLine+part
			if at := strings.LastIndexAny(part, "\r\n"); at >= 0 {
				line, onLine = line+1, part[at+1:]
			}
			columns := map[source.Unit]int{
				source.Bytes: len(onLine), source.UTF16: len(utf16.Encode([]rune(onLine))), source.CodePoints: len([]rune(onLine)),
			}
			for unit, column := range columns {
				want := source.Position{Line: line, Column: column}
				if got := mapper.Position(offset, unit); got != want || mapper.Offset(want, unit) != offset {
					t.Fatalf("offset %d in unit %d: got %v, want %v; back %d", offset, unit, got, want, mapper.Offset(want, unit))
				}
			}
		}
	})
}

func TestOffsetClamps(t *testing.T) {
	mapper := source.NewMapper("a😀\r\nb")
	for position, want := range map[source.Position]int{{0, 2}: 1, {0, 99}: 5, {1, 99}: 8, {9, 0}: 8, {-1, 0}: 0} {
		if got := mapper.Offset(position, source.UTF16); got != want {
			t.Errorf("Offset(%v) = %d, want %d", position, got, want)
		}
	}
}

func drawEdits(t *rapid.T, text string) (edits []source.Edit) {
	cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 0, 8).Draw(t, "cuts")
	slices.Sort(cuts)
	for ; len(cuts) >= 2; cuts = cuts[2:] {
		edits = append(edits, source.Edit{Span: source.Span{Start: cuts[0], End: cuts[1]}, Text: rapid.StringMatching(`[A-Z]{0,3}`).Draw(t, "text")})
	}
	return edits
}

func TestComposeEqualsApplyingBoth(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		const text = "abcdefghijklmnop"
		first := drawEdits(t, text)
		middle := source.Apply(text, first)
		second := drawEdits(t, middle)
		if got, want := source.Apply(text, source.Compose(first, middle, second)), source.Apply(middle, second); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
