package markdown

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// FileTag is an inline citation such as [PAY01.cbl:L10-L20]. It is read with the Markdown so that,
// like the footnote marker that replaces it, it is neither prose nor words.
type FileTag struct {
	source.Span
	Path    source.Span // empty in the literal [FILE:L10-L20], which means the document's own source
	First   source.Span // the digits of the first line
	Last    source.Span // the digits of the last line; empty for a single line
	Context Context
}

var fileTagPattern = lazy.Regexp(
	`^\[(?:FILE:[ \x{a0}]?)?(?:([^\s:\x{a0}][^:]*?):[ \x{a0}]?)?L(\d+)(?:[ \x{a0}]?[-–—‑][ \x{a0}]?L?(\d+))?\]$`)

func fileTagLength(text string) int {
	end := 1 + strings.IndexAny(text[1:min(len(text), 400)], "[]`<|\r\n")
	if text[end] != ']' || !ascii.IsDigit(text[end-1]) || !strings.Contains(text[:end], ":") {
		return 0
	}
	tag := text[:end+1]
	match := fileTagPattern().FindStringSubmatch(tag)
	if match == nil || !strings.HasPrefix(tag, "[FILE:") && !looksLikeFileName(match[1]) {
		return 0
	}
	return len(tag)
}

// looksLikeFileName rejects the names in "[cache: L2]" and "[see a.go:L7]".
func looksLikeFileName(name string) bool {
	if before, _, ok := strings.Cut(name, " "); ok {
		return strings.ContainsAny(before, `/\`)
	}
	return strings.ContainsAny(name, `./\`) || strings.HasSuffix(name, "file") ||
		name == strings.ToUpper(name) && strings.ContainsAny(name, "0123456789")
}

func (b *builder) addFileTag(span source.Span, context Context) {
	if !b.addRun(FileTagRun, span, context) {
		return
	}
	match := fileTagPattern().FindStringSubmatchIndex(span.In(b.text))
	group := func(n int) source.Span {
		if match[2*n] < 0 {
			return source.At(span.Start)
		}
		return source.Span{Start: span.Start + match[2*n], End: span.Start + match[2*n+1]}
	}
	b.doc.FileTags = append(b.doc.FileTags, FileTag{span, group(1), group(2), group(3), context})
}
