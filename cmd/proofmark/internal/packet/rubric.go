package packet

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/kind/general"
)

// rubrics holds the instructions, and a file of dimensions under the name of each kind.
//
//go:embed rubrics
var rubrics embed.FS

func rubricPart(name string) string {
	text, err := rubrics.ReadFile("rubrics/" + name + ".txt")
	if err != nil {
		return rubricPart(general.Name)
	}
	return lineEndings.Replace(string(text))
}

// rubric names each page with its hash, so that the prompt's hash tells one packet from another.
func rubric(pages []*page) string {
	var out strings.Builder
	out.WriteString(strings.Replace(rubricPart("instructions"), "{{nodes}}", "`"+strings.Join(customrule.Vocabularies["node"], "`, `")+"`", 1))
	out.WriteString("\n## Pages\n\n| Page | Kind | Version |\n|---|---|---|\n")
	kinds, summaries := map[string]bool{general.Name: true}, map[string]string{}
	for _, page := range pages {
		fmt.Fprintf(&out, "| `%s` | %s | %.12s |\n", page.Name, page.Kind, page.Hash)
		kinds[page.Kind] = true
		for _, each := range page.rules {
			summaries[each.Code] = strings.Join(strings.Fields(each.Summary), " ")
		}
	}
	for _, each := range slices.Sorted(maps.Keys(kinds)) {
		fmt.Fprintf(&out, "\n## Dimensions for the kind `%s`\n\n%s", each, rubricPart(each))
	}
	out.WriteString("\n## Active rules\n\n")
	for _, code := range slices.Sorted(maps.Keys(summaries)) {
		fmt.Fprintf(&out, "- `%s`: %s\n", code, summaries[code])
	}
	if len(summaries) == 0 {
		out.WriteString("None ran on these pages.\n")
	}
	return out.String()
}
