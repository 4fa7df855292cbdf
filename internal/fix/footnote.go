package fix

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/source"
)

// citedRange is a file and lines, with the numbers as they were typed.
type citedRange struct{ path, first, last string }

func (r citedRange) String() string {
	if r.last == "" {
		return CodeSpan(r.path) + " L" + r.first
	}
	return CodeSpan(r.path) + " L" + r.first + "–L" + r.last
}

// TagToFootnote returns the fix that turns a file tag, which cites path, into a footnote.
func TagToFootnote(doc *markdown.Document, tag markdown.FileTag, path string, sources Sources) Fix {
	cited := citedRange{path, tag.First.In(doc.Text), tag.Last.In(doc.Text)}
	if tag.Context.Has(markdown.InFootnote) {
		edit := source.Edit{Span: tag.Span, Text: cited.String()}
		block := doc.Blocks[doc.BlockAt(tag.Start)]
		plain := block.Len() <= longestVerifiedBlock && !strings.ContainsAny(doc.Text[block.Start:tag.Start], "`*_~") &&
			strings.IndexByte(" .,;)\r\n", (doc.Text[tag.End:min(tag.End+1, len(doc.Text))] + " ")[0]) >= 0
		return Replace("Write out the file and lines", plain, edit.Span, edit.Text)
	}
	return Fix{
		Title: "Convert to a footnote",
		// A heading's text is its anchor, and other pages may link to it.
		Safe: !tag.Context.Has(markdown.InHeading),
		All:  "Convert every file tag to a footnote",
		Plan: func(p *Plan) {
			marker := "[^" + p.footnoteFor(cited, sources) + "]"
			// At the start of a line, a marker before a colon would be a definition.
			if strings.HasPrefix(doc.Text[tag.End:], ":") && onlyPrefixBefore(doc.Text, tag.Start) {
				marker += `\`
			}
			p.Replace(tag.Span, marker)
		},
	}
}

func onlyPrefixBefore(text string, offset int) bool {
	before := strings.TrimRight(text[:offset], " \t>-+*.)0123456789")
	return before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") || before == "\uFEFF"
}

// StubFootnote returns the fix that adds a definition for the author to fill in. It is never safe.
func StubFootnote(doc *markdown.Document, ref markdown.FootnoteRef, sources Sources) Fix {
	marker := ref.In(doc.Text)
	return Fix{Title: "Add a definition of " + marker + " to fill in", Plan: func(p *Plan) {
		if !ref.Label.IsSource() {
			p.Replace(source.At(doc.AppendAt), asLastBlock(doc, marker+": TODO", "\n"))
			return
		}
		p.sources.want(sources)
		p.sources.added = append(p.sources.added, &newFootnote{marker + ": TODO: file and lines", []int{p.current}})
	}}
}

// footnoteIndex knows the footnotes that a document has and those that a plan adds.
type footnoteIndex struct {
	highest  int
	existing map[citedRange][]definedRange // by file name, in lower case
	added    map[citedRange]addedFootnote
}

type definedRange struct{ path, label string }

type addedFootnote struct {
	label string
	*newFootnote
}

var (
	// numberedLabel is matched against the whole text: a number in a comment or fence is in use too.
	numberedLabel = regexp.MustCompile(`(?i)\[\^src-(\d{1,9})\]`)
	definedLines  = regexp.MustCompile(`^(.+?)[ ,:#]+\(?(?:L|lines? )(\d+)(?: ?[-–—] ?L?(\d+))?`)
)

func indexFootnotes(doc *markdown.Document) *footnoteIndex {
	index := &footnoteIndex{existing: map[citedRange][]definedRange{}, added: map[citedRange]addedFootnote{}}
	for _, match := range numberedLabel.FindAllStringSubmatch(doc.Text, -1) {
		number, _ := strconv.Atoi(match[1])
		index.highest = max(index.highest, number)
	}
	seen := map[markdown.Label]bool{}
	for _, def := range doc.FootnoteDefs {
		match := definedLines.FindStringSubmatch(doc.Plain(def.Span))
		if match != nil && def.Label.IsSource() && !seen[def.Label] {
			key := citedRange{match[1], match[2], match[3]}.key()
			label := doc.Text[def.Marker.Start+len("[^") : def.Marker.End-len("]")]
			index.existing[key] = append(index.existing[key], definedRange{match[1], label})
		}
		seen[def.Label] = true
	}
	return index
}

func (r citedRange) key() citedRange {
	if r.last == "" {
		r.last = r.first
	}
	r.path = strings.ToLower(r.path[strings.LastIndexAny(r.path, `/\`)+1:])
	return r
}

// find returns the label of the footnote with the same path, or of the only one with a longer form of it.
func (x *footnoteIndex) find(cited citedRange) string {
	var longer []string
	suffix := "/" + strings.ToLower(strings.ReplaceAll(cited.path, `\`, "/"))
	for _, defined := range x.existing[cited.key()] {
		if defined.path == cited.path {
			return defined.label
		}
		if strings.HasSuffix("/"+strings.ToLower(strings.ReplaceAll(defined.path, `\`, "/")), suffix) {
			longer = append(longer, defined.label)
		}
	}
	if len(longer) == 1 {
		return longer[0]
	}
	return ""
}

// footnoteFor returns the label that cites a range, planning a definition unless there is one.
func (p *Plan) footnoteFor(cited citedRange, sources Sources) string {
	if p.sources.footnotes == nil {
		p.sources.footnotes = indexFootnotes(p.doc)
	}
	index := p.sources.footnotes
	if label := index.find(cited); label != "" {
		return label
	}
	added, ok := index.added[cited]
	if !ok {
		index.highest++
		label := "src-" + strconv.Itoa(index.highest)
		added = addedFootnote{label, &newFootnote{text: "[^" + label + "]: " + cited.String()}}
		index.added[cited] = added
		p.sources.want(sources)
		p.sources.added = append(p.sources.added, added.newFootnote)
	}
	added.wantedBy = append(added.wantedBy, p.current)
	return added.label
}
