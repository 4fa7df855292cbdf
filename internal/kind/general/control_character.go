package general

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/source"
)

var controlCharacterRule = &rule.Rule{
	Code:       "CONTROL_CHARACTER",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "The text holds an invisible control character.",
	Doc: `Reports bell, backspace, form feed, vertical tab, NUL and escape. In a double-quoted string
PowerShell makes these out of a backtick and the letter after it, so that letter is lost too. The quick
fix puts the letter back; it is not safe, because the character may have another origin.`,
	Bad:  "Update \build-system.md with the signing steps.",
	Good: "Update ´build-system.md´ with the signing steps.",
	Run:  controlCharacter,
}

var controlCharacters = []struct {
	code        byte
	name, eaten string
}{
	{0, "NUL", "0"}, {'\a', "bell", "a"}, {'\b', "backspace", "b"},
	{'\f', "form feed", "f"}, {'\v', "vertical tab", "v"}, {0x1B, "escape", "e"},
}

func controlCharacter(pass *rule.Pass) {
	text := pass.Doc.Text
	for _, control := range controlCharacters {
		for at := 0; ; {
			found := strings.IndexByte(text[at:], control.code)
			if found < 0 {
				break
			}
			at += found + 1
			span := source.Span{Start: at - 1, End: at}
			pass.Report(span,
				fmt.Sprintf("Invisible %s character (U+%04X); PowerShell makes one out of a backtick and %q.", control.name, control.code, control.eaten),
				fix.Replace(fmt.Sprintf("Put back %q", control.eaten), false, span, control.eaten),
				fix.Replace("Remove the character", false, span, ""))
		}
	}
}
