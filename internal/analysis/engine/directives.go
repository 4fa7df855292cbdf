package engine

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// everyRule stands for the code in a directive that names none.
const everyRule = ""

// directives are the <!-- proofmark… --> comments of a document.
type directives struct {
	doc     *markdown.Document
	catalog *rule.Catalog
	kind    string
	notices []string

	files    map[string]bool
	lines    map[lineOfRule]bool
	switches map[string][]toggle // by code, in the order of the text
}

type lineOfRule struct {
	line int
	code string
}

type toggle struct {
	offset int
	off    bool
}

func readDirectives(doc *markdown.Document, catalog *rule.Catalog) *directives {
	d := &directives{doc: doc, catalog: catalog}
	var waiting []string // codes of next-line comments that stand directly above another comment
	for i, comment := range doc.Comments {
		body := markdown.CommentText(comment.In(doc.Text))
		if len(body) > len("proofmark") && strings.EqualFold(body[:len("proofmark")], "proofmark") {
			waiting = append(waiting, d.read(comment, body[len("proofmark"):])...)
		}
		if len(waiting) == 0 {
			continue
		}
		mapper := doc.Mapper()
		rest := doc.Text[mapper.Line(mapper.LineOf(comment.End)).End:]
		next := len(doc.Text) - len(strings.TrimLeft(rest, " \t\r\n>"))
		if i+1 < len(doc.Comments) && doc.Comments[i+1].Start <= next {
			continue
		}
		for _, code := range waiting {
			d.lines[lineOfRule{mapper.LineOf(next), code}] = true
		}
		waiting = nil
	}
	return d
}

// read takes in one directive, and returns the codes that it disables on the next line.
func (d *directives) read(comment source.Span, body string) (nextLine []string) {
	body, _, _ = strings.Cut(body, " -- ") // a reason may follow
	words := strings.FieldsFunc(body, func(r rune) bool { return r == ',' || r == '=' || r == ':' || unicode.IsSpace(r) })
	if len(words) == 0 {
		return nil
	}
	if d.files == nil {
		d.files, d.lines, d.switches = map[string]bool{}, map[lineOfRule]bool{}, map[string][]toggle{}
	}
	switch verb := strings.ToLower(words[0]); verb {
	case "kind":
		declared, err := d.catalog.ParseKind(strings.Trim(strings.Join(words[1:], " "), `"'`))
		if err != nil {
			d.notice(comment, err.Error())
		} else if d.kind == "" {
			d.kind = declared
		}
	case "-checked": // read with the citations
	case "-disable-next-line":
		return d.codes(comment, words[1:])
	case "-disable-line":
		for _, code := range d.codes(comment, words[1:]) {
			d.lines[lineOfRule{d.doc.Mapper().LineOf(comment.Start), code}] = true
		}
	case "-disable-file":
		for _, code := range d.codes(comment, words[1:]) {
			d.files[code] = true
		}
	case "-disable", "-enable":
		for _, code := range d.codes(comment, words[1:]) {
			d.switches[code] = append(d.switches[code], toggle{comment.Start, verb == "-disable"})
		}
	default:
		verbs := []string{"-disable", "-enable", "-disable-line", "-disable-next-line", "-disable-file"}
		if near := spelling.Near(verb, verbs, 1); near != nil {
			d.notice(comment, fmt.Sprintf("unknown comment proofmark%s; did you mean proofmark%s?", verb, near[0]))
		}
	}
	return nil
}

func (d *directives) codes(comment source.Span, words []string) []string {
	if len(words) == 0 {
		return []string{everyRule}
	}
	codes := make([]string, len(words))
	for i, word := range words {
		codes[i] = strings.ToUpper(word)
		if d.catalog.Find(word) != nil {
			continue
		}
		if near := spelling.Near(word, d.catalog.Codes(), 1); near != nil {
			d.notice(comment, fmt.Sprintf("unknown rule code %q; did you mean %s?", word, near[0]))
		}
	}
	return codes
}

func (d *directives) notice(comment source.Span, message string) {
	d.notices = append(d.notices, fmt.Sprintf("line %d: %s", d.doc.Mapper().LineOf(comment.Start)+1, message))
}

// suppress reports whether a comment silences the finding. A finding is on the line where it starts.
func (d *directives) suppress(finding rule.Finding) bool {
	if d.files == nil {
		return false
	}
	line := d.doc.Mapper().LineOf(finding.Start)
	latest := toggle{offset: -1}
	for _, code := range []string{everyRule, finding.Rule.Code} {
		if d.files[code] || d.lines[lineOfRule{line, code}] {
			return true
		}
		toggles := d.switches[code]
		if n := sort.Search(len(toggles), func(i int) bool { return toggles[i].offset > finding.Start }); n > 0 {
			latest = slices.MaxFunc([]toggle{latest, toggles[n-1]}, func(a, b toggle) int { return a.offset - b.offset })
		}
	}
	return latest.off
}
