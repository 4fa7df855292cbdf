package lsp

import (
	"regexp"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// markerAt returns the footnote marker under the cursor, in the text or at the head of a definition.
func markerAt(doc *markdown.Document, offset int) (label markdown.Label, marker source.Span, ok bool) {
	// Between two markers, the cursor is on the second.
	for _, ref := range slices.Backward(doc.FootnoteRefs) {
		if ref.Touches(source.At(offset)) {
			return ref.Label, ref.Span, true
		}
	}
	for _, def := range doc.FootnoteDefs {
		if def.Marker.Touches(source.At(offset)) {
			return def.Label, def.Marker, true
		}
	}
	return "", source.Span{}, false
}

// footnoteDefinition returns the definition that counts for a label, or nil.
func footnoteDefinition(doc *markdown.Document, label markdown.Label) *markdown.FootnoteDef {
	if i := slices.IndexFunc(doc.FootnoteDefs, func(def markdown.FootnoteDef) bool { return def.Label == label }); i >= 0 {
		return &doc.FootnoteDefs[i]
	}
	return nil
}

// citationsAt returns the citation under the cursor, or those in the footnote whose marker is there.
func (c *checked) citationsAt(offset int) (verdicts []*evidence.Verdict, under source.Span) {
	all := claim.Citations.Of(c.result)
	for i := range all {
		if all[i].Contains(offset) {
			return []*evidence.Verdict{&all[i]}, all[i].Span
		}
	}
	if label, marker, ok := markerAt(c.result.Doc, offset); ok {
		def := footnoteDefinition(c.result.Doc, label)
		for i := range all {
			if def != nil && def.Covers(all[i].Span) {
				verdicts = append(verdicts, &all[i])
			}
		}
		return verdicts, marker
	}
	for i := range all {
		if all[i].Outer.Touches(source.At(offset)) {
			return []*evidence.Verdict{&all[i]}, all[i].Outer
		}
	}
	return nil, source.Span{}
}

// citedLines returns the lines of v.File that a citation means, as far as the file has them.
// moved says that they are no longer where the citation has them.
func citedLines(v *evidence.Verdict) (lines []citation.Lines, moved bool) {
	if v.Symbol != "" {
		if line := symbolLine(v.File, v.Symbol); line > 0 {
			lines = append(lines, citation.Lines{First: line, Last: line})
		}
		return lines, false
	}
	if v.HasDrifted() && v.Certain && len(v.Remedies) > 0 {
		if now := v.Remedies[0]; now.Lines != nil && (now.Name == "" || now.Name == v.Name) {
			return now.Lines, true
		}
	}
	return clampLines(v.File, v.Lines()), false
}

func clampLines(file *listing.File, ranges []citation.Lines) (held []citation.Lines) {
	for _, r := range ranges {
		if first, last := max(r.First, 1), min(r.Last, len(file.Lines)); first <= last {
			held = append(held, citation.Lines{First: first, Last: last})
		}
	}
	return held
}

var commentLine = lazy.Regexp(`^(?://|/\*|\*|#(?:\s|$)|--|;)`)

// symbolLine returns the line that looks most like the symbol's declaration, or 0 if the file lacks the name.
// Type.method prefers the lines from that of Type onwards.
func symbolLine(file *listing.File, symbol string) (line int) {
	for _, name := range file.SplitNames(symbol) {
		quoted := regexp.QuoteMeta(name)
		declares := regexp.MustCompile(`(?i)(?:\b(?:class|const|def|define|enum|fn|fun|func|function|interface|let|module|struct|trait|type|val|var)\*?\s+` +
			`(?:\([^)]*\)\s*)?|^\d\d\s+)` + quoted + `(?:[^\w-]|$)|^` + quoted + `(?:\s+SECTION)?\.$`)
		opensBody := regexp.MustCompile(`^(?:[\w<>\[\],*&:]+\s+)*[*&]?` + quoted + `\s*\(.*\{$`)
		owner, best := line, -1
		line = 0
		for _, each := range file.LinesWith(name) {
			score := 0
			switch code := strings.TrimSpace(file.Code()[each-1]); {
			case commentLine().MatchString(code):
			case declares.MatchString(code):
				score = 6
			case opensBody.MatchString(code):
				score = 4
			default:
				score = 2
			}
			if each >= owner {
				score += 3
			}
			if score > best {
				line, best = each, score
			}
		}
	}
	return line
}
