package pr

import (
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/text/source"
)

const (
	exampleLink  = `<a href="https://github.com/acme/bank/blob/5d41402abc4b2a76b9719d911017c592aa1f3e07/retry.go#L10-L20"><sup>[SRC-1]</sup></a>`
	exampleIndex = "\n\n| Tag | File | What it proves |\n|---|---|---|\n| [SRC-1] | ´retry.go´ L10-20 | The delay doubles |"
)

var srcUndefinedRule = &rule.Rule{
	Code:     "PR_SRC_UNDEFINED",
	Severity: rule.Error,
	Group:    rule.CitationGroup,
	Summary:  "A ´[SRC-N]´ tag has no row in the citation index.",
	Doc:      "The index is a table with the columns Tag, File and What it proves. When the tag is a link, the safe fix adds its row.",
	Bad:      "Retries now back off. " + exampleLink,
	Good:     "Retries now back off. " + exampleLink + exampleIndex,
	Run:      sourceUndefined,
}

func sourceUndefined(pass *rule.Pass) {
	body := Body.Of(pass)
	indexed := map[string]bool{}
	for _, entry := range body.Entries {
		indexed[entry.Name] = true
	}
	targets := body.Targets()
	for _, tag := range body.Tags {
		if indexed[tag.Name] {
			continue
		}
		var fixes []fix.Fix
		if file, lines, ok := targetOf(pass, targets[tag.Name]); ok {
			fixes = append(fixes, fix.Fix{Title: "Add the index row of [" + tag.Name + "]", Safe: true, All: "Add every missing index row",
				Plan: func(p *fix.Plan) { body.AddEntry(p, tag.Name, file, lines) }})
		}
		pass.Report(tag.Span, "["+tag.Name+"] has no row in the citation index; add one.", fixes...)
	}
}

// targetOf returns the file and lines that a link's destination names.
func targetOf(pass *rule.Pass, destination source.Span) (file string, lines citation.Lines, ok bool) {
	cited, ok := citation.ReadURL(pass.Doc.Text, destination)
	file = cited.Path
	if cited.Form == citation.Permalink {
		_, file, _ = strings.Cut(file, "/")
		// Only the repository knows where a branch with slashes ends.
		citations := claim.Citations.Of(pass)
		at := sort.Search(len(citations), func(i int) bool { return citations[i].Start >= destination.Start })
		if at < len(citations) && citations[at].Span == destination && citations[at].Ref != "" {
			file = citations[at].Name
		}
	}
	if cited.Ranges != nil {
		lines = cited.Ranges[0].Lines
	}
	return file, lines, ok
}
