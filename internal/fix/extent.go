package fix

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/ascii"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/source"
	"github.com/proofmark/proofmark/internal/spelling"
)

// reach bounds how far from a name its token or command is followed, in bytes.
const reach = 200

// isWholeWord reports whether only spaces, emphasis and the punctuation of a sentence touch span.
func isWholeWord(doc *markdown.Document, block, span source.Span) bool {
	before := strings.TrimRight(doc.Text[max(block.Start, span.Start-reach):span.Start], "*_~(")
	after := doc.Text[span.End:min(block.End, span.End+reach)]
	after = strings.TrimLeft(strings.TrimPrefix(after, "'s"), "*_~).,;:!?")
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	parts := func(r rune) bool { return r >= utf8.RuneSelf || unicode.IsSpace(r) } // also the end of the text
	next := doc.RunsIn(source.Span{Start: span.End, End: min(block.End, span.End+reach) - len(after) + 1})
	beforeMarker := len(next) > 0 && (next[len(next)-1].Kind == markdown.Reference || next[len(next)-1].Kind == markdown.FileTagRun)
	return parts(last) && (parts(first) || beforeMarker)
}

// tokenAround widens a name over what is joined to it, as in "a_b.go#L3", "A_B=1" and "a_b(x)".
func tokenAround(text string, line, name source.Span) source.Span {
	joins := ":#=@?([."
	if strings.ContainsFunc(name.In(text), unicode.IsLower) {
		joins += "/" // between capitals it lists names
	}
	inToken := func(offset int) bool {
		return line.Contains(offset) && ' ' < text[offset] && text[offset] < 0x7F && strings.IndexByte("`\\", text[offset]) < 0
	}
	token := name
	if inToken(name.Start-2) && strings.IndexByte(joins, text[name.Start-1]) >= 0 && text[name.Start-1] != '(' {
		for inToken(token.Start - 1) {
			token.Start--
		}
		token.Start = name.Start - len(strings.TrimLeft(text[token.Start:name.Start], `("'`))
	}
	if inToken(name.End) && strings.IndexByte(joins, text[name.End]) >= 0 {
		for inToken(token.End) {
			token.End++
		}
		for token.End > name.End && endsSentence(token.In(text)) {
			token.End--
		}
	}
	typed := token.In(text)
	if strings.Count(typed, "(") != strings.Count(typed, ")") || strings.Count(typed, "[") != strings.Count(typed, "]") {
		return name
	}
	return token
}

// endsSentence reports whether a token's last byte belongs to the sentence around it.
func endsSentence(token string) bool {
	switch last := token[len(token)-1]; last {
	case '"', '\'':
		return strings.Count(token, string(last))%2 == 1
	case ')':
		return strings.Count(token, ")") > strings.Count(token, "(")
	default:
		return strings.IndexByte(".,;:!?", last) >= 0
	}
}

var (
	programs = spelling.Set(`ansible apt apt-get aws az bash bazel brew bun bundle cargo cd chmod cmake composer conda cp curl deno dnf
		docker dotnet gcc gcloud gem gh git gradle gradlew grep helm java kubectl ln ls mkdir mv mvn node npm npx nox php pip pip3 pipx
		pnpm poetry psql pytest python python3 rake rm ruby rustup sed sh ssh sudo systemctl tar terraform tox uv uvx wget yarn zsh`)
	// englishPrograms are ordinary words too, so they only cast doubt.
	englishPrograms = spelling.Set("cat echo export find go import just make mix source task touch unset")
	runVerbs        = spelling.Set("run runs running ran execute executing exec invoke invoking type enter launch")
	// linkingWords stand between the things that a sentence names, and never between a command's words.
	linkingWords = spelling.Set(`a an the this that these its it and or but nor to of in into on at by as for from with without via if
		when while then so than is are was were be has have can will must should not before after again first once now instead
		use uses using pass passes passing flag option argument switch`)
)

// commandAround returns the command that a token is part of, or the token. alone is false if it may be part of one.
func commandAround(text string, line, token source.Span) (command source.Span, alone bool) {
	before, after := wordsBefore(text, line, token.Start), wordsAfter(text, line, token.End)
	command, alone = token, true
	for i, span := range before {
		switch word := span.In(text); {
		case programs[word], strings.HasPrefix(word, "./"):
			command.Start, alone = span.Start, false
		case isFlag(word), englishPrograms[word], i == 0 && strings.ContainsAny(word, "/_\\"), i > 0 && runVerbs[strings.ToLower(word)]:
			alone = false
		}
	}
	for _, span := range after {
		if !isFlag(span.In(text)) && !strings.ContainsAny(span.In(text), "/_=") {
			break
		}
		alone = false
		if isFlag(span.In(text)) || command != token {
			command.End = span.End
		}
	}
	isRun := len(before) > 0 && runVerbs[strings.ToLower(before[0].In(text))]
	hasNeighbour := len(before) > 0 || len(after) > 0
	return command, alone && (!isRun || len(after) == 0) && (!isFlag(token.In(text)) || !hasNeighbour)
}

func isFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && name != "" && ascii.IsLower(name[0]|0x20)
}

const mostCommandWords = 4

// wordsBefore returns the words that lead up to offset with only a space between them, the nearest first.
func wordsBefore(text string, line source.Span, offset int) []source.Span {
	var words []source.Span
	for len(words) < mostCommandWords && offset > line.Start && text[offset-1] == ' ' {
		head := text[line.Start : offset-1]
		word := source.Span{Start: line.Start + strings.LastIndexAny(head, ` ("'`) + 1, End: offset - 1}
		if word.Len() == 0 || endsSentence(word.In(text)) || linkingWords[strings.ToLower(word.In(text))] {
			break
		}
		words, offset = append(words, word), word.Start
	}
	return words
}

// wordsAfter is wordsBefore in the other direction.
func wordsAfter(text string, line source.Span, offset int) []source.Span {
	var words []source.Span
	for len(words) < mostCommandWords && offset < line.End && text[offset] == ' ' {
		typed, _, _ := strings.Cut(text[offset+1:line.End], " ")
		for typed != "" && endsSentence(typed) {
			typed = typed[:len(typed)-1]
		}
		if typed == "" || typed[0] == '(' || len(typed) == 1 || linkingWords[strings.ToLower(typed)] {
			break
		}
		words = append(words, source.Span{Start: offset + 1, End: offset + 1 + len(typed)})
		offset += 1 + len(typed)
	}
	return words
}
