// Package drift finds where lines of an old version of a file are in a new one.
package drift

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// Fate is what became of some lines.
type Fate struct {
	// Places are where the same text now stands, the likeliest first. None means that it was edited or deleted.
	Places []citation.Lines
	// Certain says that the first place is the very same code, not merely the same text.
	Certain bool
}

const (
	longestContext = 40
	mostPlaces     = 5
	// mostTwins bounds the comparison of every old copy of a text with every new one.
	mostTwins = 64
)

// Follow traces lines, which old must hold, into current.
//
// A diff silently picks one of several equal texts, and misses a block that moved past another.
// So Follow looks at every copy, and chooses by the unchanged lines around each.
func Follow(old, current *listing.File, lines citation.Lines) Fate {
	start, text := lines.First-1, old.Code()[lines.First-1:lines.Last]
	if current.Holds(lines.First, lines.Last) && slices.Equal(text, current.Code()[start:lines.Last]) {
		return Fate{[]citation.Lines{lines}, true}
	}
	twins, copies := old.Occurrences(text), current.Occurrences(text)
	fit := func(from, to int) context { return contextOf(old.Code(), current.Code(), from, to, len(text)) }

	var places []place
	for i, at := range copies {
		places = append(places, place{at, fit(start, at), len(twins) == len(copies) && twins[i] == start})
	}
	slices.SortStableFunc(places, func(a, b place) int { return b.total() - a.total() })
	places = places[:min(len(places), mostTwins)]
	// Drop each new copy whose surroundings fit another old copy better than they fit the cited lines.
	places = slices.DeleteFunc(places, func(p place) bool {
		return slices.ContainsFunc(twins, func(twin int) bool {
			other := fit(twin, p.at)
			return other.beats(p.context) || !p.inOrder && other.total() > 2*p.total()+2
		})
	})
	if len(places) == 0 {
		return Fate{}
	}

	best := places[0]
	unrivalled := !slices.ContainsFunc(places[1:], func(p place) bool { return !best.beats(p.context) })
	var fate Fate
	switch {
	case len(twins) == 1 && len(copies) == 1:
		fate.Certain = best.total() > 0 || IsDistinctive(text)
	case best.total() == 0:
		if !IsDistinctive(text) {
			return Fate{} // some other "}" or "return nil"
		}
	case best.inOrder:
		fate.Certain = len(places) == 1 || best.total() > places[1].total()
	default:
		fate.Certain = unrivalled && best.total() >= 2 && !slices.ContainsFunc(twins, func(twin int) bool {
			return twin != start && !best.beats(fit(twin, best.at))
		})
	}
	for _, p := range places[:min(len(places), mostPlaces)] {
		fate.Places = append(fate.Places, citation.Lines{First: p.at + 1, Last: p.at + len(text)})
	}
	if fate.Certain {
		fate.Places = fate.Places[:1]
	}
	return fate
}

// IsDistinctive reports whether code is long enough that an equal text elsewhere is unlikely to be chance.
func IsDistinctive(code []string) bool { return len(strings.Join(code, "")) >= 30 }

type place struct {
	at int
	context
	inOrder bool // this is the nth new copy, and the cited lines were the nth old one
}

// context counts the unchanged lines, blank ones aside, on each side of a copy.
type context struct{ above, below int }

func (c context) total() int { return c.above + c.below }

func (c context) beats(other context) bool {
	return c.above >= other.above && c.below >= other.below && c != other
}

func contextOf(old, current []string, from, to, length int) context {
	count := func(a, b, step int) (same int) {
		for range longestContext {
			inOld, inCurrent := 0 <= a && a < len(old), 0 <= b && b < len(current)
			if !inOld && !inCurrent {
				return same + 1 // reaching the edge of both files counts as a match
			}
			if !inOld || !inCurrent || old[a] != current[b] {
				break
			}
			if old[a] != "" {
				same++
			}
			a, b = a+step, b+step
		}
		return same
	}
	return context{count(from-1, to-1, -1), count(from+length, to+length, 1)}
}

// Diff shows what became of lines of old, each prefixed with " ", "-" or "+".
func Diff(old, current *listing.File, lines citation.Lines) []string {
	var out []string
	next := lines.First - 1
	keepUpTo := func(end int) {
		for ; next < min(end, lines.Last); next++ {
			out = append(out, " "+old.Lines[next])
		}
	}
	for _, change := range lcs.DiffLines(old.Code(), current.Code()) {
		if change.End < lines.First || change.Start >= lines.Last {
			continue
		}
		keepUpTo(change.Start)
		for ; next < min(change.End, lines.Last); next++ {
			out = append(out, "-"+old.Lines[next])
		}
		for _, line := range current.Lines[change.ReplStart:change.ReplEnd] {
			out = append(out, "+"+line)
		}
	}
	keepUpTo(lines.Last)
	return out
}
