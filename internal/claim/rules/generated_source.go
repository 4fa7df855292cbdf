package citations

import (
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/evidence"
)

func init() {
	register(&rule.Rule{
		Code:     "CITATION_GENERATED_SOURCE",
		Severity: rule.Error,
		Kinds:    []kind.Kind{kind.Section},
		Summary:  "A section doc cites a product of the pipeline, not the original source.",
		Doc:      "´facts.json´, chunk manifests and bundles are made from the source, and made again on each run.",
		Bad:      "The limit is checked first.[^src-1]\n\n[^src-1]: ´docs/_shared/PAY01.CBL/facts.json´ L40–L52",
		Good:     "The limit is checked first.[^src-1]\n\n[^src-1]: ´PAY01.CBL´ L13–L15",
	}, evidence.Generated, func(v *evidence.Verdict) string {
		return rule.Excerpt(v.Path) + " is generated; cite the lines of the source that it was made from."
	})
}
