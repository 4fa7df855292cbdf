package general

import (
	"slices"

	"github.com/proofmark/proofmark/internal/fix"
	"github.com/proofmark/proofmark/internal/identifier"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/pipeline"
	"github.com/proofmark/proofmark/internal/rule"
)

func init() {
	rule.Register(&rule.Rule{
		Code:       "IDENTIFIER_NOT_BACKTICKED",
		Severity:   rule.Info,
		SeverityIn: map[kind.Kind]rule.Severity{kind.Section: rule.Warn, kind.PR: rule.Warn},
		InGate:     true,
		Summary:    "A name from the code is written as plain text.",
		Doc: `In a section doc a name is a whole word that matches ´identifier_lock_regex´, or a paragraph name like
´2000-POST-TRAN´; several in a row are one finding. Short words, common acronyms, key names, date formats
and emphatic English are left alone. Elsewhere a name is ´snake_case´, ´UPPER_SNAKE´, a ´call()´, or a
hyphenated or camel-case word that the document backticks in another place.

The fix is safe when the name has a digit, hyphen, underscore or dot, is backticked elsewhere, or is declared
in the cited COBOL. List words that are not code under ´identifiers.allow´.`,
		Bad:  "The total is kept in new_balance until the limit is checked.",
		Good: "The total is kept in ´new_balance´ until the limit is checked.",
		Run:  identifierNotBackticked,
	})
}

func identifierNotBackticked(pass *rule.Pass) {
	doc, allowed := pass.Doc, pass.Config.Identifiers.Allow
	var names []identifier.Name
	if pass.Kind == kind.Section {
		names = identifier.COBOL(doc, pass.Thresholds.IdentifierRegex, allowed)
	} else {
		names = identifier.Code(doc, allowed)
	}
	pass.Findings = slices.Grow(pass.Findings, len(names))
	backticker := fix.Backticker{Doc: doc}
	for _, name := range names {
		if pass.Request != nil && pass.Request.Template != nil && pass.Request.IsTemplateItem(doc, name.Start) ||
			pass.Kind == kind.Section && pipeline.IsTemplateValue(doc, doc.Runs[name.Run], name.Span) {
			continue
		}
		sure := name.Sure || doc.HasCode(name.Text) || pass.Vocabulary.Declares(name.Text)
		fixes := backticker.Fixes(doc.Runs[name.Run], name.Span, sure)
		if sure {
			pass.Report(name.Span, rule.Excerpt(name.Text)+" is a name from the code; put it in backticks.", fixes...)
			continue
		}
		fixes = append(fixes, fix.Fix{Title: "Allow " + name.Text + " in this project", Allow: name.Text})
		pass.Report(name.Span, rule.Excerpt(name.Text)+" looks like code; put it in backticks, or add it to identifiers.allow.", fixes...)
	}
}
