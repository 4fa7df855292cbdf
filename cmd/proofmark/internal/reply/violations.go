package reply

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
)

type violation struct {
	at      []string
	message string
}

func (v violation) Error() string {
	var path strings.Builder
	for _, step := range v.at {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + rule.Excerpt(step))
		}
	}
	return "$" + path.String() + ": " + v.message
}

// member reads a value that may have any shape, so that these checks add to the schema's in one run.
func member(value any, name string) any {
	object, _ := value.(map[string]any)
	return object[name]
}

func patternViolations(value any) (found []violation) {
	proposals, _ := member(value, "proposed_rules").([]any)
	for i, proposal := range proposals {
		pattern, _ := member(member(proposal, "detector"), "pattern").(string)
		if _, err := regexp.Compile(pattern); err != nil {
			found = append(found, violation{[]string{"proposed_rules", strconv.Itoa(i), "detector", "pattern"}, err.Error()})
		}
	}
	return found
}

func pageViolations(value any, hasPage func(string) bool) (found []violation) {
	findings, _ := member(value, "findings").([]any)
	for i, finding := range findings {
		if page, _ := member(finding, "page").(string); strings.TrimSpace(page) != "" && !hasPage(page) {
			found = append(found, violation{[]string{"findings", strconv.Itoa(i), "page"}, "the packet has no page " + rule.Quote(page)})
		}
	}
	return found
}
