// Package writeup reads a code review in Markdown: diffs, and remarks graded by severity.
package writeup

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/diff"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Review is a document read as a write-up. Its lists are in the order of the text.
type Review struct {
	Doc   *markdown.Document
	Tiers Tiers

	Hunks   []Hunk
	Remarks []Remark
	// Unknown are the markers of callouts that are neither a tier nor one of GitHub's alerts.
	Unknown []source.Span
	// Approvals are the places where LGTM is a verdict.
	Approvals []source.Span

	general   []source.Span
	fileNames map[string]bool
}

// Hunk is a hunk of a diff fence. A file with no lines to show, such as a binary or a renamed one, is one empty hunk.
type Hunk struct {
	diff.Hunk
	File  *diff.File
	Block int         // its fence
	Head  source.Span // its "@@" line, else its first
}

// Remark is a graded comment.
type Remark struct {
	Block  int // a callout, a paragraph or a list item
	Marker source.Span
	Body   source.Span // from after the marker and its colon
	Tier   int

	Hunk int // index in Hunks, or -1 for a general comment
	Line int // index in that hunk's Lines, or -1
}

// IsDiff reports whether a block is a fence that holds a diff.
func IsDiff(block markdown.Block) bool {
	return block.Language() == "diff" || block.Language() == "patch"
}

// Read finds the hunks and remarks.
func Read(doc *markdown.Document, tiers Tiers) *Review {
	r := &Review{Doc: doc, Tiers: tiers, fileNames: map[string]bool{}}
	for _, heading := range doc.Headings {
		first, _, _ := strings.Cut(heading.Name(), " ")
		// "General ledger" is a subject, not the general comments.
		if rest := strings.ToLower(heading.Name()[len(first):]); strings.EqualFold(first, "General") && generalEnding().MatchString(rest) && !r.IsGeneral(heading.Start) {
			r.general = append(r.general, heading.To(heading.Body))
		}
	}
	for i := 0; i < len(doc.Blocks); i++ {
		block := doc.Blocks[i]
		if remark, ok := r.remarkAt(i); ok {
			r.Remarks = append(r.Remarks, remark)
			i = block.After - 1 // a diff inside a remark is a suggestion
		} else if IsDiff(block) {
			r.addHunks(i)
		}
	}
	r.findNamedLines()
	r.findApprovals()
	return r
}

var generalEnding = lazy.Regexp(`^(?: (?:comment|remark|note|observation|thought|point|finding)s?| feedback)?$`)

// IsGeneral reports whether an offset is in a General section, its heading included.
func (r *Review) IsGeneral(offset int) bool {
	at := sort.Search(len(r.general), func(i int) bool { return r.general[i].End > offset })
	return at < len(r.general) && r.general[at].Contains(offset)
}

// HasLines reports whether any hunk has a line.
func (r *Review) HasLines() bool {
	return slices.ContainsFunc(r.Hunks, func(hunk Hunk) bool { return len(hunk.Lines) > 0 })
}

// Text returns what a remark says, as plain text.
func (r *Review) Text(remark Remark) string { return r.Plain(remark.Body) }

// Plain is the document's Plain with raw HTML kept, since in a review "List<String>" is no markup.
func (r *Review) Plain(span source.Span) string {
	doc := r.Doc
	var out strings.Builder
	upTo := func(end int) {
		between := source.Span{Start: span.Start, End: end}
		raw := between.In(doc.Text)
		if strings.TrimLeft(raw, " \t\r\n") != raw {
			out.WriteByte(' ')
		}
		out.WriteString(doc.Plain(between))
		if strings.TrimRight(raw, " \t\r\n>") != raw {
			out.WriteByte(' ')
		}
	}
	first := sort.Search(len(doc.Tags), func(i int) bool { return doc.Tags[i].Start >= span.Start })
	for _, tag := range doc.Tags[first:] {
		if tag.End > span.End {
			break
		}
		upTo(tag.Start)
		out.WriteString(tag.In(doc.Text))
		span.Start = tag.End
	}
	upTo(span.End)
	return strings.Join(strings.Fields(out.String()), " ")
}

func (r *Review) addHunks(fence int) {
	spans := r.Doc.Blocks[fence].Lines
	lines := make([]string, len(spans))
	for i, span := range spans {
		lines[i] = span.In(r.Doc.Text)
	}
	for _, file := range diff.Parse(lines) {
		// A fence that starts at "@@" continues the previous file, if its line numbers follow on.
		if n := len(r.Hunks); file.Path() == "" && n > 0 && len(file.Hunks) > 0 && r.continues(&r.Hunks[n-1], file.Hunks[0], fence) {
			file.OldPath, file.NewPath = r.Hunks[n-1].File.OldPath, r.Hunks[n-1].File.NewPath
		}
		r.fileNames[path.Base(file.Path())] = true
		if file.Hunks == nil {
			r.Hunks = append(r.Hunks, Hunk{diff.Hunk{At: file.At}, &file, fence, spans[file.At]})
		}
		for _, hunk := range file.Hunks {
			r.Hunks = append(r.Hunks, Hunk{hunk, &file, fence, spans[hunk.At]})
		}
	}
}

func (r *Review) continues(previous *Hunk, next diff.Hunk, fence int) bool {
	sameSection := r.Doc.HeadingAbove(previous.Head.Start) == r.Doc.HeadingAbove(r.Doc.Blocks[fence].Start)
	return sameSection && previous.Numbered && next.Numbered && next.New.Start > previous.New.Start
}
