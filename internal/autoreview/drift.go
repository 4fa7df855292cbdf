package autoreview

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/citation"
	"github.com/proofmark/proofmark/internal/reqset"
	"github.com/proofmark/proofmark/internal/rule"
)

const driftCode = "REQ_DRIFT"

// readSources fingerprints the cited lines. Lines that the last run saw and that are now gone have drifted too;
// the rule leaves those to the citation rules, which a review does not run.
func (d *document) readSources(last *reqset.Snapshot) {
	d.sources = map[string]string{}
	for i := range d.checked.Citations {
		cited := &d.checked.Citations[i]
		if key := reqset.SnapshotKey(d.Artifact, cited); key != "" {
			d.sources[key] = cited.Fingerprint()
			continue
		}
		if cited.Ranges == nil || d.checked.WhySkipped(rule.Find(driftCode)) != "" {
			continue
		}
		// A file that is gone has only the name that was written, which may be short of its path.
		lines := citation.Describe(cited.Lines())
		for key, fingerprint := range last.Sources {
			if rest, ok := strings.CutPrefix(key, d.Name+" cites "); ok && path.Base(rest) == path.Base(cited.Name)+" "+lines {
				d.sources[key] = fingerprint // so it drifts until the citation is put right
				d.report(driftCode, rule.Warn, cited.Start, cited.Name+" no longer has "+lines+"; check that the requirement still holds.")
				break
			}
		}
	}
}

// driftedItems returns what rests on changed source: the item around each such citation with its parts,
// or, for a citation outside any item, all that its artifact defines.
func (p *project) driftedItems() map[*reqset.Item]bool {
	drifted := map[*reqset.Item]bool{}
	for _, doc := range p.documents {
		for _, offset := range doc.drifted {
			around := p.set.ItemAt(doc.Artifact, offset)
			for _, item := range p.set.ItemsOf(doc.Artifact) {
				if around == nil || around.Scope.Covers(item.Scope) {
					drifted[item] = true
				}
			}
		}
	}
	return drifted
}

// writeSnapshot records the cited source. Drift that a stop kept out of this report is left for the next.
func (r *review) writeSnapshot() error {
	if r.isFile {
		return nil
	}
	next := reqset.Snapshot{Version: reqset.SnapshotVersion, Sources: map[string]string{}}
	for _, doc := range r.documents {
		maps.Copy(next.Sources, doc.sources)
	}
	if !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Code == driftCode }) {
		for key := range next.Sources {
			if was, known := r.snapshot.Sources[key]; known {
				next.Sources[key] = was
			}
		}
	}
	if maps.Equal(next.Sources, r.snapshot.Sources) {
		return nil
	}
	return r.writeJSON(reqset.SnapshotFile, next, "  ")
}
