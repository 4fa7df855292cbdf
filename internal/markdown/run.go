package markdown

import (
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/text/source"
)

// RunKind tells runs apart.
type RunKind uint8

// The kinds of run.
const (
	Text        RunKind = iota // never crosses a line; escapes and entities are as typed
	Code                       // the content of a code span, or of <code>, <pre> and <kbd>
	URL                        // a bare or bracketed URL or e-mail address
	Reference                  // a footnote marker
	FileTagRun                 // see [FileTag]
	Placeholder                // text that a site or a reader replaces: {{name}}, {% tag %}, [[Page]], a shell command
	Math
	Markup // a tag or comment, a task box, an alert's marker, or lines for a site generator
)

// Context is the set of things that a run or block is inside of.
type Context uint16

// The members of a [Context].
const (
	InHeading Context = 1 << iota
	InQuote           // an ordinary block quote, not an alert
	InAlert
	InList
	InTable
	InTableHeader
	InFootnote
	InLink
	InImage
	InEmphasis
	InStrong
	InStrikethrough
	InHTMLBlock // where Markdown is not rendered
	InCodeElement
	InDirective // a fenced admonition, which GitHub shows as code

	// AfterBreak marks a run that follows a line break or a block-level tag.
	AfterBreak
)

// Has reports whether the context has any of the given members.
func (c Context) Has(members Context) bool { return c&members != 0 }

// Run is an unbroken piece of inline content. The markup of emphasis, links and code spans lies
// between runs.
type Run struct {
	source.Span
	Block   int32 // index in Blocks
	Kind    RunKind
	Context Context
}

// IsProse reports whether rules about wording read the run.
func (r Run) IsProse() bool { return r.Kind == Text && r.Context.IsProse() }

// IsProse reports whether text in this context is prose.
func (c Context) IsProse() bool {
	return !c.Has(InHeading | InQuote | InTableHeader | InFootnote | InLink | InImage)
}

// IsCounted reports whether words and sentences in this context count towards a length.
func (c Context) IsCounted() bool {
	return !c.Has(InQuote | InAlert | InTable | InFootnote | InImage)
}

// RunsIn returns the runs that overlap span.
func (d *Document) RunsIn(span source.Span) []Run {
	first := sort.Search(len(d.Runs), func(i int) bool { return d.Runs[i].End > span.Start })
	rest := d.Runs[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= span.End })]
}

// Outer returns a run's span with the backticks around it, if it is a code span.
func (d *Document) Outer(run Run) source.Span {
	if run.Kind != Code || run.Context.Has(InCodeElement) {
		return run.Span
	}
	after := d.Text[run.End:]
	ticks := len(after) - len(strings.TrimLeft(after, "`"))
	return source.Span{Start: run.Start - ticks, End: run.End + ticks}
}

// Widen grows a span over the backticks of code spans that it begins or ends with.
func (d *Document) Widen(span source.Span) source.Span {
	if runs := d.RunsIn(span); len(runs) > 0 {
		if first := runs[0]; first.Start == span.Start {
			span.Start = d.Outer(first).Start
		}
		if last := runs[len(runs)-1]; last.End == span.End {
			span.End = d.Outer(last).End
		}
	}
	return span
}

// HasCode reports whether name is the whole content of some code span.
func (d *Document) HasCode(name string) bool { return d.CountCode(name) > 0 }

// CountCode returns the number of code spans whose whole content is name.
func (d *Document) CountCode(name string) int {
	d.codeOnce.Do(func() {
		d.code = map[string]int{}
		for _, run := range d.Runs {
			if run.Kind == Code {
				d.code[strings.TrimSpace(run.In(d.Text))]++
			}
		}
	})
	return d.code[name]
}
