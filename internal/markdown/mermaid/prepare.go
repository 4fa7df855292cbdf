package mermaid

import (
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

var (
	entity  = lazy.Regexp(`#\w+;`)
	htmlTag = lazy.Regexp(`<\w[^>]*>`)
	quoted  = lazy.Regexp(`="[^"]*"`)
)

// prepare joins the lines and hides what Mermaid's grammars never see: front matter, directives, comments,
// entities and the quotes of HTML attributes. Lines keep their numbers. ok is false if Mermaid might read them otherwise.
func prepare(lines []string) (text string, ok bool) {
	ok = true
	var out strings.Builder
	var started, inFrontMatter, inDirective bool
	for _, line := range lines {
		line = strings.Map(plainSpace, line)
		trimmed := strings.TrimSpace(line)
		switch {
		case inFrontMatter:
			inFrontMatter = trimmed != "---"
		case inDirective || strings.HasPrefix(trimmed, "%%{"):
			_, rest, closed := strings.Cut(trimmed, "}%%")
			inDirective = !closed
			ok = ok && !strings.Contains(rest, "%%")
			started = started || rest != ""
			out.WriteString(rest)
		case trimmed == "", strings.HasPrefix(trimmed, "%%"):
		case trimmed == "---" && !started:
			inFrontMatter = true
		default:
			started = true
			ok = ok && !strings.Contains(line, "%%{")
			out.WriteString(line)
		}
		out.WriteByte('\n')
	}
	text = htmlTag().ReplaceAllStringFunc(out.String(), func(tag string) string {
		return quoted().ReplaceAllStringFunc(tag, func(value string) string { return strings.ReplaceAll(value, `"`, "'") })
	})
	return entity().ReplaceAllStringFunc(text, hideEntity), ok && !inFrontMatter && !inDirective
}

func hideEntity(entity string) string { return strings.Trim(entity, "#;") + "_" }

func plainSpace(r rune) rune {
	if unicode.IsSpace(r) || r == '\uFEFF' {
		return ' '
	}
	return r
}
