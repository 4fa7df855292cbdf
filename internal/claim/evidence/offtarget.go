package evidence

import (
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// around is how many lines on each side of a range still count as the place.
const around = 10

// findOffTarget looks at each sentence that makes one citation, if that citation is sound or about to be repaired.
func (c *Checker) findOffTarget(verdicts []Verdict) {
	var claims *claimFinder
	for i := range verdicts {
		v := &verdicts[i]
		repairable := v.HasDrifted() && v.Certain
		if v.Problem != None && !repairable || v.File == nil || v.Ranges == nil || v.AsWritten {
			continue
		}
		if claims == nil {
			claims = newClaimFinder(c.Doc, verdicts)
		}
		if !repairable {
			judgeTarget(v, claims.namesFor(v))
			continue
		}
		// Code may have moved between the writing and the commit. Following the wrong lines would be no repair.
		then := Verdict{Citation: v.Citation, File: v.Was}
		judgeTarget(&then, claims.namesFor(v))
		v.Certain = then.Problem == None
	}
}

func judgeTarget(v *Verdict, names []string) {
	var elsewhere []int
	var absent []string
	for _, name := range names {
		parts := v.File.SplitNames(name)
		if len(parts) == 0 {
			continue
		}
		for _, part := range parts {
			if slices.ContainsFunc(v.Ranges, func(r citation.Range) bool { return isNear(v.File, r.Lines, part) }) {
				return
			}
		}
		if lines := v.File.LinesWith(parts[len(parts)-1]); lines != nil && !slices.Contains(absent, name) {
			absent, elsewhere = append(absent, name), append(elsewhere, lines[:min(len(lines), 3)]...)
		}
	}
	if absent == nil {
		return
	}
	v.Problem, v.Names = OffTarget, absent
	if len(v.Ranges) == 1 {
		length := v.Ranges[0].Last - v.Ranges[0].First
		for _, line := range elsewhere[:min(len(elsewhere), 3)] {
			lines := citation.Lines{First: line, Last: min(line+length, len(v.File.Lines))}
			v.Remedies = append(v.Remedies, Remedy{Target: citation.Target{Lines: []citation.Lines{lines}}})
		}
	}
}

// isNear reports whether a name is in or around the lines, or heads a function or paragraph that holds them.
func isNear(file *listing.File, lines citation.Lines, name string) bool {
	places := file.LinesWith(name)
	after := sort.SearchInts(places, lines.First-around)
	if after < len(places) && places[after] <= lines.Last+around {
		return true
	}
	if after == 0 {
		return false
	}
	depth := -1
	for line := lines.First; line <= len(file.Lines) && depth < 0; line++ {
		depth = file.Indentation(line)
	}
	for line := lines.First - 1; line >= places[0]; line-- {
		indentation, code := file.Indentation(line), file.Code()[line-1]
		isSection := file.IsCOBOL && strings.HasSuffix(code, " SECTION.")
		// The ") {" that ends a long signature is not its head.
		if indentation < 0 || indentation >= depth && !isSection || strings.IndexAny(code, ")]}{") == 0 {
			continue
		}
		if _, heads := slices.BinarySearch(places, line); heads || isSection {
			return heads
		}
		depth = indentation
	}
	return false
}

// claimFinder finds the sentences that citations support.
type claimFinder struct {
	doc      *markdown.Document
	verdicts []Verdict
	claims   markdown.Claims
	uses     map[markdown.Label][]source.Span
}

func newClaimFinder(doc *markdown.Document, verdicts []Verdict) *claimFinder {
	f := &claimFinder{doc, verdicts, markdown.Claims{Doc: doc}, map[markdown.Label][]source.Span{}}
	for _, ref := range doc.FootnoteRefs {
		f.uses[ref.Label] = append(f.uses[ref.Label], ref.Span)
	}
	return f
}

var codeName = lazy.Regexp(`^[A-Za-z_][\w-]{2,}(?:(?:\.|::)[A-Za-z_][\w-]*)*(?:\(\))?$`)

// namesFor returns the backticked names in the sentences that cite v and nothing else.
func (f *claimFinder) namesFor(v *Verdict) []string {
	places := []source.Span{v.Span}
	if v.Form == citation.Footnote {
		defs := f.doc.FootnoteDefs
		places = f.uses[defs[sort.Search(len(defs), func(i int) bool { return defs[i].Start > v.Start })-1].Label]
	}
	var names []string
	for _, place := range places {
		claim := f.claims.Around(place.Start)
		if f.citationsIn(claim) != 1 {
			return nil
		}
		for _, run := range f.doc.RunsIn(claim) {
			text := run.In(f.doc.Text)
			if run.Kind == markdown.Code && !run.Touches(v.Outer) && !strings.Contains(v.Name, text) && codeName().MatchString(text) {
				names = append(names, text)
			}
		}
	}
	return names
}

func (f *claimFinder) citationsIn(span source.Span) int {
	refs := f.doc.FootnoteRefs
	before := func(offset int) int {
		return sort.Search(len(refs), func(i int) bool { return refs[i].Start >= offset }) +
			sort.Search(len(f.verdicts), func(i int) bool { return f.verdicts[i].Start >= offset })
	}
	return before(span.End) - before(span.Start)
}
