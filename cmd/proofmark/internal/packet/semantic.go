package packet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/sidecar"
	"github.com/proofmark/proofmark/internal/jsonfile"
	"github.com/proofmark/proofmark/internal/pipeline"
	"github.com/proofmark/proofmark/internal/review"
)

const semanticSuffix = ".semantic.json"

// writeSemantic gives the pipeline every reviewer's findings on a section doc, beside its sidecar.
func (in *ingestion) writeSemantic(document *reviewed) error {
	at, isSection := pipeline.Locate(document.file.Path)
	if !isSection {
		return nil
	}
	findings := []review.Finding{}
	if stored, err := review.Read(document.store); err == nil {
		findings = append(findings, stored.Findings...)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	name, err := pipeline.Confine(at.Root, sidecar.Folder+"/"+in.sidecarName(at)+semanticSuffix)
	if err != nil {
		return err
	}
	data, err := sidecar.Encode(struct {
		Document    string           `json:"section_doc"`
		DocumentSHA string           `json:"section_doc_sha"`
		Findings    []review.Finding `json:"semantic_findings"`
	}{at.DocumentPath(), fmt.Sprintf("%x", sha256.Sum256(document.file.Bytes)), findings})
	if err != nil {
		return err
	}
	return sidecar.Open(at.Absolute(name)).Write(data)
}

// sidecarName needs the chunk's ID, which a document's path lacks. The bundle has it, or else the sidecar itself.
func (in *ingestion) sidecarName(at pipeline.Location) string {
	if bundle, err := in.Engine.Bundle(at); err == nil && bundle != nil {
		return sidecar.Name(at.Source, bundle.ChunkID, at.Language)
	}
	folder := at.Absolute(sidecar.Folder)
	entries, _ := os.ReadDir(folder) // there may be no sidecars yet
	for _, each := range entries {
		var subject sidecar.Subject
		if name := each.Name(); strings.HasPrefix(name, at.Source+"__") && !strings.HasSuffix(name, semanticSuffix) &&
			jsonfile.Read(filepath.Join(folder, name), &subject) == nil && subject.Document == at.DocumentPath() {
			return strings.TrimSuffix(name, ".json")
		}
	}
	return sidecar.Name(at.Source, at.Stem, at.Language)
}
