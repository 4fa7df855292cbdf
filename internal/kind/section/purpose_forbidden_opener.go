package section

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var purposeForbiddenOpenerRule = &rule.Rule{
	Code:     "PURPOSE_FORBIDDEN_OPENER",
	Severity: rule.Error,
	Section:  "Purpose",
	Summary:  "The Purpose opens like a transcript of the code.",
	Doc: `Openers such as "This section contains the following", "The section spans lines" and "This PROCEDURE
DIVISION section implements" announce a listing. Start with what the business needs.`,
	Bad:  "## Purpose\n\nThis section contains the following checks on a card payment.",
	Good: "## Purpose\n\nThis section refuses a card payment that is over the credit limit.",
	Run:  purposeForbiddenOpener,
}

const (
	codeUnit     = `(?:section|paragraph|copybook|chunk|division|program|routine|code)`
	listingVerbs = `(?:contains|includes|comprises|consists of|implements|declares|defines|performs|executes|has|lists)`
)

var transcriptOpener = lazy.Regexp(`(?i)^(?:this|the) (?:cobol )?(?:` +
	`member is a cobol copybook that|copybook is included by the following|(?:procedure|data)[ -]division (?:section|paragraph) (?:implements|contains)(?: the following)?|` +
	`(?:\S+ ){0,2}?` + codeUnit + ` (?:` + listingVerbs + ` the following|(?:spans|covers|occupies|runs)(?: from)?(?: source)? lines?))\b`)

func purposeForbiddenOpener(pass *rule.Pass) {
	sentences := purpose(pass).sentences
	if len(sentences) == 0 {
		return
	}
	first := sentences[0]
	start := source.Span{Start: first.Start, End: min(first.End, first.Start+200)}
	if opener := transcriptOpener().FindString(pass.Doc.Plain(start)); opener != "" {
		pass.Report(pass.Doc.Passage(start).Origin(0, len(opener)),
			"Purpose opens like a transcript ("+rule.Quote(opener)+"); start with the business intent.")
	}
}
