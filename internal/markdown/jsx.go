package markdown

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// tagName returns the name of the tag that text begins with, and whether it is an end tag. It also
// accepts JSX and XML names, such as Tabs.Item and hard_rules. The name of a JSX fragment is "".
func tagName(text string) (name string, isEnd, ok bool) {
	rest, isTag := strings.CutPrefix(text, "<")
	rest, isEnd = strings.CutPrefix(rest, "/")
	length := 0
	for length < len(rest) && (ascii.IsWord(rest[length]) || strings.IndexByte(".:-", rest[length]) >= 0) {
		length++
	}
	name, rest = rest[:length], rest[length:]
	if name == "" {
		return "", isEnd, isTag && strings.HasPrefix(rest, ">")
	}
	ends := rest == "" || rest[0] <= ' ' || rest[0] == '>' || strings.HasPrefix(rest, "/>")
	return name, isEnd, isTag && ends && ascii.IsLower(name[0]|0x20)
}

// scanTag reads a tag whose attributes may be HTML's, JSX's or Vue's.
func scanTag(text string) (int, bool) {
	name, _, ok := tagName(text)
	if !ok {
		return min(len(name), len(text)), false
	}
	for at := strings.Index(text, name) + max(len(name), 1); at < len(text); {
		read, found := 1, true
		switch c := text[at]; {
		case c == '>':
			return at + 1, true
		case c == '{':
			read, found = scanExpression(text[at:])
		case c == '"', c == '\'':
			if !strings.HasSuffix(strings.TrimRight(text[:at], " "), "=") {
				return at, false
			}
			read, found = between(string(c), string(c))(text[at:])
		case c > ' ' && !ascii.IsWord(c) && strings.IndexByte("=/:@#.-$[]%", c) < 0:
			return at, false
		}
		at += read
		if !found {
			return at, false
		}
	}
	return len(text), false
}

// scanExpression reads JavaScript from a "{" through the brace that closes it.
func scanExpression(text string) (int, bool) {
	depth := 0
	for at := 0; at < len(text); at += scriptTokenLength(text, at) {
		switch text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return at + 1, true
		}
	}
	return len(text), false
}

// scriptTokenLength steps over a string or comment, whose brackets do not count, or else over one byte.
func scriptTokenLength(text string, at int) int {
	rest := text[at:]
	if strings.HasPrefix(rest, "/*") && (at == 0 || !ascii.IsWord(text[at-1])) {
		read, _ := between("/*", "*/")(rest)
		return read
	}
	quote := rest[0]
	isApostrophe := quote == '\'' && at > 0 && ascii.IsWord(text[at-1])
	if quote != '`' && quote != '"' && quote != '\'' || isApostrophe {
		return 1
	}
	for end := 1; end < len(rest); end++ {
		switch rest[end] {
		case '\\':
			end++
		case quote:
			return end + 1
		case '\n':
			if quote != '`' {
				return 1 // a quotation mark in JSX text
			}
		}
	}
	return len(rest)
}

// moduleLine is strict, since outside MDX a sentence may begin with "import" or "export".
var moduleLine = lazy.Regexp(`^(?:import\s+(?:(?:type\s+)?(?:[\w$]+\s*,\s*)?[{*]|(?:[\w$]+\s+from\s+)?["'][^"']+["']\s*(?:;|$|//))|` +
	`export\s+(?:[{*]|default\s+(?:[({]|\w+[\s;]*$|function|class|async)|(?:const|let|var)\s+(?:[{\[]|[\w$]+\s*[=:])|(?:async\s+)?function[\s*]+[\w$]+\s*\(|class\s+[A-Z]))`)

func opensModuleCode(line string, dialect Dialect) bool {
	if !strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "export ") {
		return false
	}
	return dialect == MDX || moduleLine().MatchString(line)
}

// scanModuleCode reads MDX's imports and exports. They end at the first blank line outside brackets.
func scanModuleCode(text string) (int, bool) {
	depth := 0
	for at := 0; at < len(text); at += scriptTokenLength(text, at) {
		switch text[at] {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			depth--
		case '\n':
			if depth <= 0 && source.IsBlank(text[at:source.LineEnd(text, at+1)]) {
				return at, true
			}
		}
	}
	return len(text), depth <= 0
}
