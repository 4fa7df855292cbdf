package identifier

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// Code returns the prose tokens that are unmistakably code: snake_case, UPPER_SNAKE, call(), and a
// hyphenated or camel-case word that the document backticks elsewhere.
func Code(doc *markdown.Document, allowed []string) []Name {
	var names []Name
	consumed := 0
	for i, word := range doc.Words() {
		joined := word.Shape.Has(markdown.HasUnderscore | markdown.HasHyphen)
		camel := word.Shape.Has(markdown.HasInnerUpper) && word.Shape.Has(markdown.HasLower)
		if !joined && !camel && !strings.HasPrefix(doc.Text[word.Span().End:], "()") {
			continue
		}
		run := doc.Runs[word.Run]
		if !run.IsProse() || isFragment(doc, i) {
			continue
		}
		in := line{doc.Text, run.Span}
		pieces(doc.Text, word, func(piece source.Span) {
			if piece.Start < consumed {
				return
			}
			whole := wholeExpression(in, piece)
			consumed = whole.End
			if span, ok := codeName(doc, in, piece, whole); ok {
				if text := strings.ReplaceAll(span.In(doc.Text), `\`, ""); !slices.Contains(allowed, text) && !notCode[text] {
					sure := strings.Contains(text, "_") || strings.HasSuffix(text, "()")
					names = append(names, Name{Span: span, Text: text, Run: word.Run, Sure: sure})
				}
			}
		})
	}
	return names
}

// notCode are spelt like code, but name a platform, a product or a way of writing.
var notCode = spelling.Set(`x86_64 X86_64 snake_case kebab-case camelCase PascalCase UPPER_CASE UPPER_SNAKE_CASE SCREAMING_SNAKE_CASE
	iOS iPadOS macOS tvOS watchOS iPhone iPad iCloud FreeBSD OpenBSD GitHub GitLab JavaScript TypeScript PowerShell
	PostgreSQL MySQL SQLite MongoDB GraphQL gRPC OAuth OpenAPI OpenAI PyPI YouTube`)

// IsSpellingOf reports whether a word is a project's name, in any letter case and with or without its hyphens.
// A word all in capitals is a variable instead, unless it matches exactly.
func IsSpellingOf(project, word string) bool {
	return word == project || hasLower(word) && strings.EqualFold(withoutJoiners.Replace(project), withoutJoiners.Replace(word))
}

var withoutJoiners = strings.NewReplacer("-", "", "_", "")

func codeName(doc *markdown.Document, in line, word, whole source.Span) (source.Span, bool) {
	before, after := in.at(whole.Start-1), in.at(whole.End)
	text := whole.In(doc.Text)
	// Emoji shortcodes, mentions, anchors, patterns, Windows paths and bare domains are not names.
	isEmoji := before == ':' && after == ':'
	touchesMark := strings.IndexByte(`@#\*%&)`, before) >= 0 || strings.IndexByte(`*\@`, after) >= 0
	isCutShort := isNameByte(after) && after != '-'
	if isEmoji || touchesMark || isCutShort || in.letterTouches(whole) || isDomainPath(text) || !strings.ContainsFunc(text, isLetterRune) {
		return whole, false
	}
	if in.isSlot(whole) || in.isMarked(whole) {
		return whole, false
	}
	if strings.HasSuffix(text, "()") {
		return whole, true
	}
	if strings.Contains(strings.Trim(text, `_\`), "_") {
		if whole == word {
			whole = snakeWithoutAffixes(doc.Text, whole)
		}
		return whole, true
	}
	inner := text[1:]
	compound := strings.Contains(inner, "-") || hasLower(text) && strings.ToLower(inner) != inner
	return whole, compound && doc.HasCode(text)
}

func isLetterRune(r rune) bool { return r < 0x80 && (ascii.IsUpper(byte(r)) || ascii.IsLower(byte(r))) }

func isDomainPath(text string) bool {
	host, _, isPath := strings.Cut(text, "/")
	dot := strings.LastIndexByte(host, '.')
	return isPath && dot > 0 && slices.Contains([]string{"com", "org", "net", "io", "dev", "in"}, host[dot+1:])
}

// snakeWithoutAffixes returns max_size for "max_size-based".
func snakeWithoutAffixes(text string, span source.Span) source.Span {
	token := span.In(text)
	for _, suffix := range []string{"-based", "-like", "-style", "-only", "-specific", "-related", "-aware"} {
		if strings.HasSuffix(token, suffix) {
			span.End -= len(suffix)
		}
	}
	return span
}

// wholeExpression extends a word over the path, qualifier, flag dashes and parentheses that belong to it.
func wholeExpression(in line, word source.Span) source.Span {
	connector := func(text string, has func(string, string) bool) int {
		for _, each := range []string{"::", "->", ".", "/", `\_`} {
			if has(text, each) {
				return len(each)
			}
		}
		return 0
	}
	whole := word
	for {
		whole.Start = in.skipBack(whole.Start, ascii.IsWord)
		length := connector(in.text[in.Start:whole.Start], strings.HasSuffix)
		if in.at(whole.Start-1) == '-' {
			length = 1
		}
		if length == 0 || !ascii.IsAlphanumeric(in.at(whole.Start-length-1)) {
			break
		}
		whole.Start -= length
	}
	if lead := in.skipBack(whole.Start, func(c byte) bool { return strings.IndexByte("-./~$", c) >= 0 }); whole.Start-lead <= 3 &&
		strings.IndexByte(" \t(\"'", in.at(lead-1)) >= 0 && in.text[lead:whole.Start] != "..." {
		whole.Start = lead
	}
	for {
		whole.End = in.skip(whole.End, ascii.IsWord)
		if strings.HasPrefix(in.text[whole.End:in.End], "()") {
			whole.End += len("()")
			if in.at(whole.End) != '.' {
				return whole
			}
		}
		length := connector(in.text[whole.End:in.End], strings.HasPrefix)
		if in.at(whole.End) == '-' && length == 0 {
			length = 1
		}
		if length == 0 || !ascii.IsAlphanumeric(in.at(whole.End+length)) && in.at(whole.End+length) != '_' {
			return whole
		}
		whole.End += length
	}
}
