package rendering

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/markdown"
)

var strayEmphasisRule = &rule.Rule{
	Code:       "RENDER_STRAY_EMPHASIS",
	Severity:   rule.Warn,
	LivingOnly: true,
	Summary:    "Code has turned into emphasis.",
	Doc: `Markdown eats the underscores of ´__init__´, and the stars of ´*args´ and ´**kwargs´ when another star closes them.
Stars that stay visible are not reported.`,
	Bad:  "The limit is set in __init__.",
	Good: "The limit is set in ´__init__´.",
	Run:  strayEmphasis,
}

var specialNames = strings.Fields(`init new del repr str call getattr setattr getitem setitem iter len eq hash enter exit aenter aexit contains
	main dict slots future pycache post_init dirname filename proto tests mocks attribute`)

func strayEmphasis(pass *rule.Pass) {
	if !isRendered(pass) {
		return
	}
	doc := pass.Doc
	for _, run := range doc.Runs {
		if run.Kind != markdown.Text || !run.Context.Has(markdown.InEmphasis|markdown.InStrong) {
			continue
		}
		before, text, after := doc.Text[:run.Start], run.In(doc.Text), doc.Text[run.End:]
		switch {
		case strings.HasSuffix(before, "__") && strings.HasPrefix(after, "__") && (slices.Contains(specialNames, text) || strings.HasPrefix(after, "__.py") || strings.HasPrefix(after, "__(")):
			span := within(run, -2, run.Len()+2)
			name := span.In(doc.Text)
			if strings.HasPrefix(after, "__.py") {
				span.End, name = span.End+len(".py"), name+".py"
			}
			pass.Report(span, rule.Excerpt(name)+" shows in bold, without its underscores; put it in backticks.", fix.Replace("Backtick "+name, false, span, markdown.CodeSpan(name)))
		case strings.HasSuffix(before, "*") && (strings.HasPrefix(text, "args,") || strings.HasPrefix(text, "args)") || strings.HasPrefix(text, "kwargs)") || strings.HasPrefix(text, "kwargs,")):
			name := text[:strings.IndexAny(text, ",)")]
			span := within(run, len(strings.TrimRight(before, "*"))-len(before), len(name))
			pass.Report(span, "The star of "+span.In(doc.Text)+" starts emphasis, and does not show; put the code in backticks.")
		}
	}
}
