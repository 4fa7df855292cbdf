package pr

import (
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/source"
)

const longestBody = 65536

var tooLongRule = &rule.Rule{
	Code:     "PR_TOO_LONG",
	OfWhole:  true,
	Severity: rule.Error,
	Summary:  "The body is over GitHub's limit of 65,536 characters.",
	Doc:      "GitHub refuses it. What is past the limit is underlined; link to long logs instead.",
	Bad:      strings.Repeat("A line of a pasted log.\n", 3000),
	Good:     "See the [log](https://example.com/runs/7).",
	Run:      tooLong,
}

func tooLong(pass *rule.Pass) {
	text := pass.Doc.Text
	if len(text) <= longestBody {
		return
	}
	// A line ending is one character however it is saved, and a byte order mark is none.
	count, excess := 0, 0
	for at, r := range text {
		if r == '\n' && at > 0 && text[at-1] == '\r' || r == '\uFEFF' && at == 0 {
			continue
		}
		count++
		if count == longestBody+1 {
			excess = at
		}
	}
	if count > longestBody {
		pass.Report(source.Span{Start: excess, End: max(len(strings.TrimRight(text, "\r\n")), excess)}, fmt.Sprintf("The body has %d characters; GitHub's limit is %d.", count, longestBody))
	}
}
