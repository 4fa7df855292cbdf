package reqset

import (
	"fmt"

	"github.com/proofmark/proofmark/internal/citation"
	"github.com/proofmark/proofmark/internal/evidence"
	"github.com/proofmark/proofmark/internal/jsonfile"
	"github.com/proofmark/proofmark/internal/textfile"
)

// SnapshotFile holds, from a set's root, the cited source as the last autoreview saw it.
const SnapshotFile = "reports/autoreview-sources.json"

// SnapshotVersion is the version of that file's format.
const SnapshotVersion = 1

// Snapshot maps each citation, by [SnapshotKey], to the fingerprint of its lines.
type Snapshot struct {
	Version int               `json:"version"`
	Sources map[string]string `json:"sources"`
}

// SnapshotKey names a citation of an artifact. It returns "" for one whose lines could not be read.
func SnapshotKey(a *Artifact, v *evidence.Verdict) string {
	if v.File == nil || v.Ranges == nil {
		return ""
	}
	if _, bad := v.BadRange(); bad {
		return ""
	}
	return a.Name + " cites " + v.Name + " " + citation.Describe(v.Lines())
}

// ReadSnapshot reads that file.
func ReadSnapshot(path string) (*Snapshot, error) {
	snapshot := &Snapshot{}
	if err := jsonfile.Read(path, snapshot); err != nil {
		return nil, err
	}
	if snapshot.Version != SnapshotVersion {
		return nil, &textfile.Error{Path: path, Err: fmt.Errorf("has version %d; this Proofmark reads %d", snapshot.Version, SnapshotVersion)}
	}
	return snapshot, nil
}
