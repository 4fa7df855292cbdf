package claim

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim/evidence"
)

// GeneratedSourceRule is for a kind that binds [OriginalsOnly].
var GeneratedSourceRule = reporting(&rule.Rule{
	Code:     "CITATION_GENERATED_SOURCE",
	Severity: rule.Error,
	Summary:  "A section doc cites a product of the pipeline, not the original source.",
	Doc:      "´facts.json´, chunk manifests and bundles are made from the source, and made again on each run.",
	Bad:      "The limit is checked first.[^src-1]\n\n[^src-1]: ´docs/_shared/PAY01.CBL/facts.json´ L40–L52",
	Good:     "The limit is checked first.[^src-1]\n\n[^src-1]: ´PAY01.CBL´ L13–L15",
}, evidence.Generated, func(v *evidence.Verdict) string {
	return rule.Excerpt(v.Path) + " is generated; cite the lines of the source that it was made from."
})
