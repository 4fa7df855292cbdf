package citation

import (
	"net/url"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

const longestPath = 400

// pathRuneLength returns the size of the first or last character of text if a bare path may hold it.
// Scripts without spaces are left out: a path would run on into the sentence.
func pathRuneLength(text string, last bool) int {
	r, size := utf8.DecodeRuneInString(text)
	if last {
		r, size = utf8.DecodeLastRuneInString(text)
	}
	if r < utf8.RuneSelf && (ascii.IsAlphanumeric(byte(r)) || strings.ContainsRune(`_-./\%+@$~`, r)) ||
		unicode.IsLower(r) || unicode.IsUpper(r) || unicode.Is(unicode.Diacritic, r) && unicode.IsMark(r) {
		return size
	}
	return 0
}

// decodePath undoes Markdown and URL escapes, and turns backslashes into slashes.
func decodePath(typed string) string {
	if strings.IndexByte(typed, '\\') < 0 && strings.IndexByte(typed, '%') < 0 {
		return typed
	}
	if strings.Contains(typed, "/") || strings.Count(typed, `\`) == strings.Count(typed, `\_`) {
		typed = strings.ReplaceAll(typed, `\_`, "_")
	}
	if decoded, err := url.PathUnescape(typed); err == nil && utf8.ValidString(decoded) {
		typed = decoded
	}
	return strings.ReplaceAll(strings.ReplaceAll(typed, `\\`, "/"), `\`, "/")
}

func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name[strings.LastIndexByte(name, '\\')+1:]), "."))
}

// HasExtension reports whether a name ends like a file's, and not like a version or an address.
func HasExtension(name string) bool {
	extension := extensionOf(name)
	return extension != "" && len(extension) <= 12 && !ascii.IsDigit(extension[0]) &&
		!strings.ContainsFunc(extension, func(r rune) bool { return r >= utf8.RuneSelf || !ascii.IsAlphanumeric(byte(r)) })
}

var (
	topLevelDomains = spelling.Set("com org net io dev edu gov local localhost internal test example cloud ai co svc")
	// sourceExtensions matter only where nothing else tells a file from a qualified name like os.Exit.
	sourceExtensions = spelling.Set(`asm bms c cbl cc cjs clj cob cobol cpp cpy cs css dart erl ex exs go h hpp hs html java jcl js json jsx kt
		lua m md mjs ml php pl prc proc proto ps1 py r rb rs scala sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig`)
)

// HasSourceExtension reports whether a name ends like a source file's.
func HasSourceExtension(name string) bool { return sourceExtensions[extensionOf(name)] }

func isFileName(name string) bool {
	inFolder := strings.ContainsAny(name, `/\`)
	if HasExtension(name) {
		return inFolder || !topLevelDomains[extensionOf(name)]
	}
	return inFolder && ascii.IsAlphanumeric(name[len(name)-1]) || len(name) > len("file") && strings.HasSuffix(name, "file") && name[0] < 'a'
}

// isMemberName recognises the name of a member of a mainframe library.
func isMemberName(name string) bool {
	return len(name) >= 3 && !ascii.IsDigit(name[0]) && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$@-_") == ""
}

var program = lazy.Regexp(`^(?:\.[/\\][^/\\ ]+|(?:\S*[/\\])?(?:\.?bin|[Ss]cripts|tools|debug|release)[/\\][^/\\ ]+) `)

// isCommand tells a program and its arguments, as in ".venv/bin/pytest tests/a.py", from a path with spaces.
func isCommand(code string) bool { return strings.Contains(code, " ") && program().MatchString(code) }
