package pipeline

import (
	"path"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// Chunk is what the pipeline's other files say about a section doc.
type Chunk struct {
	Bundle *Bundle // nil when there is none

	// DiagramPath is from the root, and "" for a document outside the pipeline's layout.
	DiagramPath string
	Diagram     *Diagram // nil when that file is absent

	IsCopybook bool

	// Original is the outline of the document that this one translates, or nil.
	Original *Outline
}

// Diagram is the lines of a Mermaid file.
type Diagram struct{ Lines []string }

// ReadDiagram reads a diagram file, ignoring the style of its line endings and any final one.
func ReadDiagram(name string) (*Diagram, error) {
	file, err := textfile.Read(name)
	if err != nil {
		return nil, err
	}
	return &Diagram{listing.New(name, file.Text).Lines}, nil
}

// IsCopybook reports whether a document about the source file follows the copybook template. bundle may be nil.
func IsCopybook(sourceName string, bundle *Bundle) bool {
	extension := strings.ToLower(path.Ext(sourceName))
	byName := extension == ".cpy" || extension == ".copy"
	if bundle == nil {
		return byName
	}
	// A record has a page of its own, with an entity diagram, even in a copybook.
	return strings.HasPrefix(bundle.chunkKind, "copybook") || bundle.chunkKind != "data-record" && (byName || strings.HasPrefix(bundle.sourceKind, "copy"))
}

// Inclusions returns the incoming references that are COPY statements.
func (b *Bundle) Inclusions() []Xref {
	return slices.DeleteFunc(slices.Clone(b.Incoming), func(xref Xref) bool { return !strings.EqualFold(xref.Via, "copy") })
}

// Outline is what a translation must keep.
type Outline struct {
	Language string
	Levels   []int // of the headings
	Diagrams int
	Cited    []string // sorted, as "PAY01.CBL lines 1–2"
}

// OutlineOf returns a document's outline.
func OutlineOf(doc *markdown.Document) *Outline {
	outline := &Outline{}
	for _, heading := range doc.Headings {
		outline.Levels = append(outline.Levels, heading.Level)
	}
	for _, block := range doc.Blocks {
		if block.Language() == "mermaid" {
			outline.Diagrams++
		}
	}
	for _, cited := range citation.Read(doc) {
		// Only explicit forms count, since a translation of "line 10" is not read as a citation.
		if cited.Ranges != nil && cited.Path != "" && cited.IsExplicit() {
			outline.Cited = append(outline.Cited, strings.Clone(path.Base(cited.Path))+" "+citation.Describe(cited.Lines()))
		}
	}
	slices.Sort(outline.Cited)
	outline.Cited = slices.Compact(outline.Cited)
	return outline
}

// ReadOutline returns a file's outline.
func ReadOutline(name string) (*Outline, error) {
	file, err := textfile.Read(name)
	if err != nil {
		return nil, err
	}
	doc, err := markdown.Parse(file.Text)
	if err != nil {
		return nil, &textfile.Error{Path: name, Err: err}
	}
	return OutlineOf(doc), nil
}
