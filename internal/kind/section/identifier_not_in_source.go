package section

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/identifier"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/kind/section/cobol"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

var identifierNotInSourceRule = &rule.Rule{
	Code:     "IDENTIFIER_NOT_IN_SOURCE",
	Severity: rule.Warn,
	Summary:  "A backticked COBOL name is nowhere in the source, and was probably invented.",
	Doc: `A hyphenated name must occur in the document's own source, a file that it cites, their copybooks or its bundle's facts. The
rule is silent when any of those cannot be read. List exceptions under ´identifiers.allow´.`,
	Bad:  "Source file: ´PAY01.CBL´\n\nThe result is kept in ´WS-NEW-BALANCE´.",
	Good: "Source file: ´PAY01.CBL´\n\nThe result is kept in ´WS-NEW-BAL´.",
	Run:  identifierNotInSource,
}

var hyphenatedName = lazy.Regexp(`^[A-Z0-9]+(?:-+[A-Z0-9]+)+$`)

// mostSuggested bounds the search for like names, which costs more than all the rest.
const mostSuggested = 50

func identifierNotInSource(pass *rule.Pass) {
	doc, vocabulary := pass.Doc, Words.Of(pass)
	if vocabulary == nil || !vocabulary.Complete {
		return
	}
	suggestions := map[string][]string{}
	for _, run := range doc.Runs {
		name := run.In(doc.Text)
		if run.Kind != markdown.Code || !run.Context.IsProse() || !strings.Contains(name, "-") || vocabulary.Has(name) ||
			!isUserDefined(name) || Pipeline.Of(pass).Bundle.Mentions(name) || slices.Contains(pass.Config.Identifiers.Allow, name) {
			continue
		}
		near, known := suggestions[name]
		if !known && len(suggestions) < mostSuggested {
			near = spelling.Near(name, vocabulary.Declarations(), 3)
			suggestions[name] = near
		}
		var fixes []fix.Fix
		for _, each := range near {
			fixes = append(fixes, fix.Replace("Change to "+each, false, run.Span, each))
		}
		advice := "; check the name."
		if near != nil {
			advice = "; did you mean " + near[0] + "?"
		}
		pass.Report(run.Span, rule.Excerpt(name)+" is not in "+filepath.Base(vocabulary.Files[0].Path)+" or its copybooks"+advice,
			append(fixes, fix.Fix{Title: "Allow " + name + " in this project", Allow: name})...)
	}
}

// isUserDefined leaves out the language's own words, standards, and values such as dates and account numbers.
func isUserDefined(name string) bool {
	letters := strings.Trim(name, "0123456789-")
	return hyphenatedName().MatchString(name) && len(letters) > 1 && (strings.Contains(letters, "-") || !strings.HasPrefix(name, letters)) &&
		!cobol.IsReserved(name) && !cobol.IsSystemName(name) && !identifier.IsCommon(name) && !pipeline.IsTemplateTerm(name)
}
