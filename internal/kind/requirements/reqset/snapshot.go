package reqset

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// SnapshotFile holds, from a set's root, the cited source as the last autoreview saw it.
const SnapshotFile = "reports/autoreview-sources.json"

// SnapshotVersion is the version of that file's format.
const SnapshotVersion = 1

// Snapshot maps each citation, as "story.md cites a.go lines 1–2", to the fingerprint of its lines.
type Snapshot struct {
	Version int               `json:"version"`
	Sources map[string]string `json:"sources"`

	indexing sync.Once
	byName   map[string]string // maps a key without the cited file's folders to the full key
}

// Drift is what has become of cited lines since a snapshot.
type Drift uint8

// The drifts. Unchanged also covers lines that the snapshot lacks.
const (
	Unchanged Drift = iota
	Changed
	Gone
)

const cites = " cites "

// Compare returns a citation's drift and its entry for the next snapshot; key is "" if there is none.
// Unreadable lines keep their old entry, so that they count as drifted until the citation is fixed.
func (s *Snapshot) Compare(a *Artifact, v *evidence.Verdict) (drift Drift, key, fingerprint string) {
	if v.Ranges == nil {
		return Unchanged, "", ""
	}
	key = a.Name + cites + v.Name + " " + citation.Describe(v.Lines())
	if v.File != nil {
		if _, bad := v.BadRange(); !bad {
			fingerprint = v.Fingerprint()
			if was, known := s.Sources[key]; known && was != fingerprint {
				drift = Changed
			}
			return drift, key, fingerprint
		}
	}
	if _, known := s.Sources[key]; !known {
		key = s.keyLike(key) // a missing file has only its cited name, which may lack folders
	}
	if isInDoubt := v.Unresolved || v.Problem == evidence.Ambiguous || v.File == nil && v.Form == citation.Permalink; key != "" && !isInDoubt {
		drift = Gone
	}
	return drift, key, s.Sources[key]
}

// CitedFile returns the path, from the workspace's root, in a key of a snapshot.
func CitedFile(key string) string {
	_, cited, _ := strings.Cut(key, cites)
	return cited[:max(strings.LastIndex(cited, " line"), 0)]
}

func (s *Snapshot) keyLike(key string) string {
	withoutFolders := func(key string) string {
		artifact, cited, _ := strings.Cut(key, cites)
		return artifact + cites + path.Base(cited)
	}
	s.indexing.Do(func() {
		s.byName = map[string]string{}
		for _, each := range slices.Sorted(maps.Keys(s.Sources)) {
			s.byName[withoutFolders(each)] = each
		}
	})
	return s.byName[withoutFolders(key)]
}

// ReadSnapshot reads that file.
func ReadSnapshot(file string) (*Snapshot, error) {
	snapshot := &Snapshot{}
	if err := jsonfile.Read(file, snapshot); err != nil {
		return nil, err
	}
	if snapshot.Version != SnapshotVersion {
		return nil, &textfile.Error{Path: file, Err: fmt.Errorf("has version %d; this Proofmark reads %d", snapshot.Version, SnapshotVersion)}
	}
	return snapshot, nil
}
