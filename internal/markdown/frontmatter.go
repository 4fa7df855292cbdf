package markdown

import (
	"encoding/json"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var frontMatterKey = lazy.Regexp(`^["']?[\pL\pN_$][^:=\r\n]*[:=]|^\[[\w.]+\]\s*$`)

// bodyStart returns the offset after any byte order mark and front matter in YAML, TOML or JSON.
func bodyStart(text string) int {
	start := len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	if strings.HasPrefix(text[start:], "{") {
		return start + jsonFrontMatterLength(text[start:])
	}
	if !strings.HasPrefix(text[start:], "---") && !strings.HasPrefix(text[start:], "+++") {
		return start
	}
	line := func(at int) string { return strings.TrimRight(text[at:source.LineEnd(text, at)], " \t") }
	opener, sawKey := line(start), false
	if len(opener) != 3 {
		return start
	}
	for at := source.NextLine(text, start); at < len(text); at = source.NextLine(text, at) {
		switch content := line(at); {
		case sawKey && (content == opener || content == "..."):
			return source.NextLine(text, at)
		case sawKey, content == "", content[0] == '#':
		case frontMatterKey().MatchString(content):
			sawKey = true
		default:
			return start // a thematic break above ordinary text
		}
	}
	return start
}

// jsonFrontMatterLength reads Hugo's form: an object that ends its line.
func jsonFrontMatterLength(text string) int {
	end, closed := scanExpression(text)
	if !closed || !source.IsBlank(text[end:source.LineEnd(text, end)]) || !json.Valid([]byte(text[:end])) {
		return 0
	}
	return source.NextLine(text, end)
}
