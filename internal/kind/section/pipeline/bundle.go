package pipeline

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Bundle is what the pipeline hands to the writer of one section doc. Its paths are from the
// pipeline's root, with forward slashes, and stay inside it.
type Bundle struct {
	Path        string
	SourcePath  string
	ChunkID     string
	OutputPaths map[string]string // by language, and "diagram"

	// Stale says that chunk_text does not match chunk_text_sha.
	Stale bool

	Profile     *Profile
	ProfilePath string // where the profile was copied from, if the bundle says

	HasFacts bool
	Incoming []Xref

	chunkKind, sourceKind string
	facts                 string // as JSON, in upper case
}

// Xref is a reference from another source to this one.
type Xref struct {
	Caller    string `json:"caller_source"`
	Via       string `json:"via"`
	Replacing any    `json:"replacing"`
}

type bundleFile struct {
	SourcePath *string `json:"source_path"`
	SourceKind string  `json:"source_kind"`
	Chunk      *struct {
		ID   string `json:"id"`
		Kind string `json:"kind"`
	} `json:"chunk"`
	ChunkText    *string           `json:"chunk_text"`
	ChunkTextSHA *string           `json:"chunk_text_sha"`
	OutputPaths  map[string]string `json:"output_paths"`
	Profile      *Profile          `json:"profile"`
	ProfilePath  string            `json:"profile_path"`
	Facts        *struct {
		Incoming []Xref `json:"incoming_xref"`
	} `json:"facts_slice"`
}

// ReadBundle reads and validates a bundle of the pipeline at root. Its error is a [*textfile.Error].
func ReadBundle(root, path string) (*Bundle, error) {
	if twin, isView := strings.CutSuffix(path, ".bundle.md"); isView {
		return nil, &textfile.Error{Path: path, Err: fmt.Errorf("is the bundle's readable view; give %s.bundle.json", filepath.Base(twin))}
	}
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var stored bundleFile
	if err := jsonfile.Decode(path, file.Text, &stored); err != nil {
		return nil, err
	}
	bundle, err := stored.validate(root)
	if err != nil {
		return nil, &textfile.Error{Path: path, Err: err}
	}
	bundle.Path = path
	if stored.Facts != nil {
		var raw struct {
			Facts json.RawMessage `json:"facts_slice"`
		}
		_ = jsonfile.Decode(path, file.Text, &raw) // the same text decoded without error above
		bundle.HasFacts, bundle.Incoming, bundle.facts = true, stored.Facts.Incoming, strings.ToUpper(string(raw.Facts))
	}
	return bundle, nil
}

func (f *bundleFile) validate(root string) (*Bundle, error) {
	var missing []string
	for key, present := range map[string]bool{
		"source_path": f.SourcePath != nil && *f.SourcePath != "", "chunk.id": f.Chunk != nil && f.Chunk.ID != "",
		"chunk_text": f.ChunkText != nil, "chunk_text_sha": f.ChunkTextSHA != nil, "output_paths": f.OutputPaths != nil,
	} {
		if !present {
			missing = append(missing, key)
		}
	}
	slices.Sort(missing)
	if missing != nil {
		return nil, errors.New("lacks " + strings.Join(missing, ", "))
	}
	if err := f.Profile.validate(); err != nil {
		return nil, fmt.Errorf("profile.%w", err)
	}
	bundle := &Bundle{
		ChunkID: f.Chunk.ID, OutputPaths: map[string]string{}, Profile: f.Profile, chunkKind: f.Chunk.Kind, sourceKind: f.SourceKind,
		Stale: !strings.EqualFold(fmt.Sprintf("%x", sha256.Sum256([]byte(*f.ChunkText))), *f.ChunkTextSHA),
	}
	if f.ProfilePath != "" {
		bundle.ProfilePath, _ = Confine(root, f.ProfilePath) // the path is only displayed, so a bad one is dropped
	}
	var err error
	bundle.SourcePath, err = confineByName(root, *f.SourcePath)
	if err != nil {
		return nil, fmt.Errorf("source_path: %w", err)
	}
	for _, key := range slices.Sorted(maps.Keys(f.OutputPaths)) {
		if f.OutputPaths[key] == "" {
			continue
		}
		bundle.OutputPaths[strings.ToLower(key)], err = Confine(root, f.OutputPaths[key])
		if err != nil {
			return nil, fmt.Errorf("output_paths.%s: %w", key, err)
		}
	}
	return bundle, nil
}

// Mentions reports whether the bundle's facts hold an upper-case name, whole.
func (b *Bundle) Mentions(name string) bool {
	isNameByte := func(at int) bool {
		c := b.facts[at] // JSON's quotes keep a match away from both ends
		return c == '-' || ascii.IsDigit(c) || ascii.IsUpper(c)
	}
	for from := 1; b != nil && from < len(b.facts); from++ {
		at := strings.Index(b.facts[from:len(b.facts)-1], name)
		if at < 0 {
			break
		}
		from += at
		if !isNameByte(from-1) && !isNameByte(from+len(name)) {
			return true
		}
	}
	return false
}
