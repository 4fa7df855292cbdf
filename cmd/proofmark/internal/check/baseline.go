package check

import (
	"github.com/proofmark/proofmark/internal/analysis/baseline"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/analysis/walk"
)

// baselineOf returns nil when no baseline applies to the file.
func (r *run) baselineOf(file walk.File) (*baseline.Page, error) {
	if file.Excluded || file.Err != nil || file.ConfigErr != nil {
		return nil, nil
	}
	in := r.walker.Input(file)
	in.NoBaseline = r.NoBaseline
	return r.Engine.Baseline(in)
}

// record takes a result that hides nothing, and leaves in it what is to be reported. A document that
// failed in part keeps its old entries.
func (r *run) record(o *outcome, page *baseline.Page, result *engine.Result) {
	all := result.Findings
	if o.errors != nil || o.broken != nil {
		result.Findings = page.Hide(result.Doc, all)
	} else {
		var unseen []string
		for _, each := range r.Engine.Catalog.Rules {
			if each.OfHistory && result.Skipped != nil { // drift that a shallow clone cannot see has not gone away
				unseen = append(unseen, each.Code)
			}
		}
		o.recording, result.Findings = page.Record(result.Doc, all, unseen), nil
	}
	result.Hidden = len(all) - len(result.Findings)
}

func (r *run) writeBaselines() error {
	searched := []string{r.Dir.Path}
	if len(r.Paths) > 0 {
		searched = nil
	}
	for _, path := range r.Paths {
		searched = append(searched, r.Dir.Abs(path))
	}
	var others []*baseline.File // a folder's last document may be gone
	for _, path := range searched {
		file, err := r.Engine.BaselineIn(path, r.Dir.Path)
		if err != nil {
			return err
		}
		others = append(others, file)
	}
	written, err := baseline.Write(r.recordings, others, searched, r.uncheckedPaths)
	for _, each := range written {
		r.Log.Notice("wrote " + r.Dir.Show(each.Path) + " with " + rule.Count(each.Findings, "finding"))
	}
	return err
}
