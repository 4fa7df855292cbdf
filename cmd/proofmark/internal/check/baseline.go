package check

import (
	"github.com/proofmark/proofmark/internal/analysis/baseline"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/analysis/walk"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// openBaseline returns nil when no baseline applies to the file.
func (r *run) openBaseline(file walk.File) (*baseline.Document, error) {
	if r.NoBaseline || file.Path == "" || file.Excluded || file.Err != nil || file.ConfigErr != nil {
		return nil, nil
	}
	if !file.IsPlain {
		return r.baselines.Open(workdir.Resolve(file.Path))
	}
	return r.baselines.Open(file.Path)
}

// applyBaseline returns what is left to report. A document that failed in part is not recorded.
func (r *run) applyBaseline(known *baseline.Document, result *engine.Result, failed bool) *engine.Result {
	switch {
	case known == nil:
		return result
	case !r.WriteBaseline || failed:
		return known.Hide(result)
	}
	known.Record(result)
	shown := *result
	shown.Findings = nil
	return &shown
}

func (r *run) writeBaselines() error {
	searched := []string{r.walker.Dir.Path}
	if len(r.Paths) > 0 {
		searched = nil
	}
	for _, path := range r.Paths {
		searched = append(searched, r.walker.Dir.Abs(path))
	}
	written, err := r.baselines.Write(searched, r.uncheckedPaths)
	for _, each := range written {
		r.log.Notice("wrote " + r.walker.Dir.Show(each.Path) + " with " + rule.Count(each.Findings, "finding"))
	}
	return err
}
