package pullrequest

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/listing"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// Template is the repository's PR template.
type Template struct {
	Name  string // its path from the root
	Doc   *markdown.Document
	Parts []Part
}

// Part is a heading or a checklist item.
type Part struct {
	source.Span        // as typed
	Text        string // as a reader sees it
	Key         string // for comparing; see [KeyOf]
	IsHeading   bool
	Under       string // the key of an item's heading
	// Optional says that the template invites authors to delete it.
	Optional bool
}

// KeyOf keeps only the letters and digits of a text, in lower case.
func KeyOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// PartsOf returns a document's headings and checklist items.
func PartsOf(doc *markdown.Document) []Part {
	var parts []Part
	under := ""
	for i, block := range doc.Blocks {
		switch {
		case block.Kind == markdown.HeadingBlock && block.Parent < 0:
			heading := doc.HeadingAbove(block.Start)
			// "Screenshots (if any)" is the heading "Screenshots".
			name, _, _ := strings.Cut(heading.Name(), "(")
			under = KeyOf(name)
			parts = append(parts, Part{Span: block.Span, Text: heading.Title, Key: under, IsHeading: true})
		case block.Kind == markdown.ListItem && block.Info != "":
			span := block.To(doc.Blocks[i+1].Span)
			parts = append(parts, Part{Span: span, Text: doc.Plain(span), Key: KeyOf(doc.Plain(span)), Under: under})
		}
	}
	return parts
}

// Missing returns the parts that the body lacks and may not leave out. A part may have been filled in at its end.
func (t *Template) Missing(body []Part) []Part {
	var missing []Part
	for _, part := range t.Parts {
		if !part.Optional && !part.IsIn(body) {
			missing = append(missing, part)
		}
	}
	return missing
}

// IsIn reports whether one of parts is this one.
func (p Part) IsIn(parts []Part) bool {
	const enough = 12 // letters, for a shortened item to be recognised
	for _, other := range parts {
		if other.IsHeading == p.IsHeading && (strings.HasPrefix(other.Key, p.Key) || len(other.Key) >= enough && strings.HasPrefix(p.Key, other.Key)) {
			return true
		}
	}
	return false
}

var (
	optionalPart = lazy.Regexp(`(?i)\boptional\b|\b(?:if|where|when) (?:applicable|any|appropriate|relevant|needed)\b|\{\{|[\[<](?:\w+ )*title`)
	deletable    = lazy.Regexp(`(?i)\b(?:delete|remove)\b.{0,40}\b(?:not (?:relevant|apply|applicable)|irrelevant|don.t apply|if not|unused)`)
	disclosure   = lazy.Regexp(`(?i)\b(?:disclos|declar|indicat|mention|acknowledg|attribut|state|note)\w*\b[^.\n]{0,80}\b(?:AI|LLMs?|generative|Copilot|ChatGPT|Claude)\b|` +
		`\b(?:AI|LLMs?|generative)\b[^.\n]{0,80}\b(?:disclos|declar|attribut)|(?:assisted|generated)-by:|\bAI[ -](?:assist\w+|usage|use|generated)\b`)
)

func readTemplate(file *listing.File) *Template {
	doc, err := markdown.Parse(strings.Join(file.Lines, "\n"))
	if err != nil {
		return nil
	}
	template := &Template{Doc: doc, Parts: PartsOf(doc)}
	sectionIsOptional := false
	for i := range template.Parts {
		part := &template.Parts[i]
		if part.IsHeading {
			end := len(doc.Text)
			for _, next := range doc.Headings {
				if next.Start > part.Start {
					end = min(end, next.Start)
				}
			}
			part.Optional = optionalPart().MatchString(part.In(doc.Text)) || part.Key == "" || part.Key == "prtitle" || part.Key == "title"
			sectionIsOptional = part.Optional || deletable().MatchString(doc.Text[part.Start:end])
		} else {
			part.Optional = sectionIsOptional || part.Key == "" || optionalPart().MatchString(part.In(doc.Text))
		}
	}
	return template
}

type asksForDisclosure bool

// readConventions looks wherever GitHub does: .github, the root and docs, for one file or a folder of them.
func (r *Request) readConventions(w *repo.Workspace, body *markdown.Document) {
	var parts []Part
	if body != nil {
		parts = PartsOf(body)
	}
	fewestMissing := 0
	read := func(path string) *listing.File {
		file, err := w.Read(path)
		if err != nil {
			return nil
		}
		r.WantsDisclosure = r.WantsDisclosure || bool(listing.Derive(file, func(file *listing.File) asksForDisclosure {
			return asksForDisclosure(disclosure().MatchString(strings.Join(file.Lines, "\n")))
		}))
		return file
	}
	consider := func(path string, isDefault bool) {
		file := read(path)
		if file == nil || listing.Derive(file, readTemplate) == nil {
			return
		}
		template := *listing.Derive(file, readTemplate)
		template.Name = w.Relative(path)
		missing := len(template.Missing(parts))
		// One in a folder is used only by choice, so it counts only if the body follows it for the most part.
		if (isDefault || body != nil && 2*missing < len(template.Parts)) && (r.Template == nil || body != nil && missing < fewestMissing) {
			r.Template, fewestMissing = &template, missing
		}
	}
	hasDefault := false
	for _, dir := range []string{".github", "", "docs"} {
		dir = filepath.Join(w.Root, dir)
		for _, name := range w.List(dir) {
			path := filepath.Join(dir, name)
			switch strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".md"), ".txt") {
			case "contributing":
				read(path)
			case "pull_request_template":
				choices := w.List(path)
				for _, choice := range choices {
					consider(filepath.Join(path, choice), false)
				}
				if choices == nil && !hasDefault {
					hasDefault = true
					consider(path, true)
				}
			}
		}
	}
}

// IsTemplateItem reports whether an offset is in a checklist line that the author did not write. With no
// template to compare with, it may be any: an organisation's template lives in another repository.
func (r *Request) IsTemplateItem(doc *markdown.Document, offset int) bool {
	block := doc.Blocks[doc.BlockAt(offset)]
	if block.Parent < 0 || doc.Blocks[block.Parent].Kind != markdown.ListItem || doc.Blocks[block.Parent].Info == "" {
		return false
	}
	own := []Part{{Key: KeyOf(doc.Plain(source.Span{Start: block.Start, End: min(block.End, block.Start+1024)}))}}
	return r.Template == nil || slices.ContainsFunc(r.Template.Parts, func(part Part) bool { return part.IsIn(own) })
}

var templateFileName = lazy.Regexp(`(?i)^(?:pr|pull|pullreq|pullrequest)(?:[-_. ].*)?template`)

// IsTemplatePath reports whether a file is a template for PR bodies, by its path.
func IsTemplatePath(path string) bool {
	return templateFileName().MatchString(filepath.Base(path)) || strings.EqualFold(filepath.Base(filepath.Dir(path)), "PULL_REQUEST_TEMPLATE")
}
