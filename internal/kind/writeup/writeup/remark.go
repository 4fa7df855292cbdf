package writeup

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// label matches "nit:", "**Major:**" and "**Major**:".
var label = lazy.Regexp(`^([*_]{0,3})(\pL[\pL\pM\pN -]{0,19}?)([*_]{0,3})[ \x{a0}]?:([*_]{0,3})(?:[\s\x{a0}]+|$)`)

func (r *Review) remarkAt(index int) (Remark, bool) {
	doc := r.Doc
	block := doc.Blocks[index]
	remark := Remark{Block: index, Hunk: len(r.Hunks) - 1, Line: -1}
	switch {
	case block.Kind == markdown.Alert:
		remark.Marker, remark.Tier = doc.RunsIn(block.Span)[0].Span, r.Tiers.Index(block.Info)
		remark.Body = source.Span{Start: block.End - len(strings.TrimLeft(doc.Text[remark.Marker.End:block.End], ": \t")), End: block.End}
		if remark.Tier < 0 && !slices.Contains(markdown.GitHubAlerts, strings.ToUpper(block.Info)) {
			r.Unknown = append(r.Unknown, remark.Marker)
		}
	case block.Kind == markdown.Paragraph && !block.Context.Has(markdown.InQuote|markdown.InAlert|markdown.InFootnote),
		block.Kind == markdown.ListItem && index+1 < block.After && doc.Blocks[index+1].Kind == markdown.Paragraph && !block.Context.Has(markdown.InQuote):
		start := block.Start
		if block.Kind == markdown.ListItem {
			start = doc.Blocks[index+1].End - len(strings.TrimLeft(doc.Blocks[index+1].In(doc.Text)[len(block.Info):], " "))
		}
		match := label().FindStringSubmatchIndex(doc.Text[start:min(block.End, start+100)])
		if match == nil {
			return Remark{}, false
		}
		remark.Marker = source.Span{Start: start, End: start + match[9]}
		remark.Body, remark.Tier = source.Span{Start: start + match[1], End: block.End}, r.Tiers.Index(doc.Text[start+match[4]:start+match[5]])
		// "Major: 2" is a tally.
		if strings.Trim(remark.Body.In(doc.Text), "0123456789") == "" && remark.Body.Len() > 0 {
			return Remark{}, false
		}
	default:
		return Remark{}, false
	}
	if r.IsGeneral(block.Start) {
		remark.Hunk = -1
	}
	return remark, remark.Tier >= 0
}

// findNamedLines ties each remark to the line that it cites. That may lie in an earlier hunk, as when a whole diff is pasted at once.
func (r *Review) findNamedLines() {
	type place struct {
		name  string
		line  int
		isOld bool
	}
	type target struct{ hunk, line int }
	places, indexed := map[place][]target{}, 0
	citations := citation.Read(r.Doc)
	for i := range r.Remarks {
		remark := &r.Remarks[i]
		for ; indexed <= remark.Hunk; indexed++ {
			name := path.Base(r.Hunks[indexed].File.Path())
			for at, line := range r.Hunks[indexed].Lines {
				key := place{name, cmp.Or(line.New, line.Old), line.New == 0}
				places[key] = append(places[key], target{indexed, at})
			}
		}
		first := sort.Search(len(citations), func(i int) bool { return citations[i].Start >= remark.Body.Start })
		for _, cited := range citations[first:] {
			if cited.Start >= remark.Body.End || remark.Hunk < 0 || remark.Line >= 0 {
				break
			}
			if cited.Ranges == nil || cited.Ranges[0].First == 0 {
				continue
			}
			// A number refers to the new side, or to a removed line if the new side lacks that number.
			name, line := path.Base(cited.Path), cited.Ranges[0].First
			for _, each := range slices.Backward(slices.Concat(places[place{".", line, false}], places[place{name, line, true}], places[place{name, line, false}])) {
				if file := r.Hunks[each.hunk].File.Path(); strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(cited.Path, "./")) || file == "" && each.hunk == remark.Hunk {
					remark.Hunk, remark.Line = each.hunk, each.line
					break
				}
			}
		}
	}
}

var (
	verdict    = lazy.Regexp(`(?i)(?:^\W*|[,:;—–-] *|\b(?:overall|otherwise|this|all|it|rest|so|but) )LGTM\b`)
	hesitation = lazy.Regexp(`(?i)(?:\bnot|n['’]t|\bnever)\b[^,;:]*LGTM|LGTM.*\b(?:yet|once|after|if|when|until|unless|pending|except|provided)\b|` +
		`\b(?:once|after|if|when|until|unless|would|will)\b.*LGTM|LGTM\W*(?:\?|: *no\b)`)
)

func (r *Review) findApprovals() {
	doc := r.Doc
	claims, done := markdown.Claims{Doc: doc}, 0
	for _, word := range doc.Words() {
		span, run := word.Span(), doc.Runs[word.Run]
		if span.Start < done || !strings.EqualFold(span.In(doc.Text), "LGTM") || run.Kind != markdown.Text || run.Context.Has(markdown.InQuote|markdown.InStrikethrough) {
			continue
		}
		at := sort.Search(len(r.Remarks), func(i int) bool { return r.Remarks[i].Body.End > span.Start })
		parent := doc.Blocks[run.Block].Parent
		if at < len(r.Remarks) && r.Remarks[at].Body.Contains(span.Start) || parent >= 0 && doc.Blocks[parent].Info == "[ ]" {
			continue
		}
		claim := claims.Around(span.Start)
		done = claim.End
		if sentence := doc.Plain(claim); verdict().MatchString(sentence) && !hesitation().MatchString(sentence) {
			r.Approvals = append(r.Approvals, span)
		}
	}
}

// Shows reports whether a citation names a file in the diff. Its lines then refer to the diff, not to the disk.
func (r *Review) Shows(cited citation.Citation) bool {
	return cited.Form != citation.Permalink && r.fileNames[path.Base(cited.Path)]
}
