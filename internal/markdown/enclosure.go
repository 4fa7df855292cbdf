package markdown

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// IsEnclosed reports whether offset lies between a pair of tags, in a container that is no known callout,
// or between the comments that mark a tool's output. Such text reads as prose, but code that Proofmark
// cannot see decides how it is rendered.
func (d *Document) IsEnclosed(offset int) bool {
	d.enclosuresOnce.Do(func() { d.enclosures = d.findEnclosures() })
	if source.Containing(d.enclosures, offset).Len() > 0 {
		return true
	}
	block := d.BlockAt(offset)
	return block >= 0 && d.Blocks[block].Context.Has(InDirective)
}

// findEnclosures returns sorted spans that do not overlap.
func (d *Document) findEnclosures() []source.Span {
	type opener struct {
		offset      int
		transparent bool
	}
	var spans []source.Span
	open := map[string][]opener{}
	lastComment := -1
	for _, run := range d.Runs {
		if run.Kind != Markup && run.Kind != Placeholder {
			continue
		}
		mark := readPairMark(run.In(d.Text))
		waiting := open[mark.family]
		switch {
		case mark.family == "":
		case !mark.closes:
			open[mark.family] = append(waiting, opener{run.Start, mark.transparent})
		case len(waiting) > 0:
			last := waiting[len(waiting)-1]
			open[mark.family] = waiting[:len(waiting)-1]
			if !last.transparent {
				spans = append(spans, source.Span{Start: last.offset, End: run.End})
			}
		case mark.family == commentFamily && lastComment >= 0: // as in <!-- usage --> and <!-- usagestop -->
			spans = append(spans, source.Span{Start: lastComment, End: run.End})
		}
		if IsComment(run.In(d.Text)) {
			lastComment = run.Start
		}
	}
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	var merged []source.Span
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start < merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

const commentFamily = "<!--"

// pairMark is markup that may open or close a pair.
type pairMark struct {
	family      string // the same in both marks; "" for markup that makes no pair
	closes      bool
	transparent bool // the text inside is Markdown to every generator
}

var (
	styleElements = spelling.Set("b em i strong")
	opensOutput   = lazy.Regexp(`(?i)(?:^|[\W_])(?:begin|beginning|start)(?:[\W_]|$)`)
	closesOutput  = lazy.Regexp(`(?i)(?:^|[\W_])(?:end|stop)(?:[\W_]|$)|^/|^end|^\w+stop$`)
)

func readPairMark(markup string) pairMark {
	if IsComment(markup) {
		text := CommentText(markup)
		text = text[:min(len(text), 200)]
		if opens := opensOutput().MatchString(text); opens || closesOutput().MatchString(text) {
			return pairMark{family: commentFamily, closes: !opens}
		}
		return pairMark{}
	}
	switch markup[0] {
	case '<':
		if name, isEnd, ok := tagName(markup); ok && !strings.HasSuffix(markup, "/>") {
			return pairMark{"<" + strings.ToLower(name), isEnd, styleElements[name]}
		}
	case '{':
		if name, closes := templateTagName(markup); name != "" {
			return pairMark{family: "{" + name, closes: closes}
		}
	case ':', '/':
		if line, ok := readContainerLine(markup[:source.LineEnd(markup, 0)]); ok && !codeDirectives[line.name] {
			return pairMark{line.marker, line.name == "", callouts[line.name]}
		}
	}
	return pairMark{}
}
