package packet

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/review"
	"github.com/proofmark/proofmark/internal/kind/section"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/kind/section/sidecar"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
)

const semanticSuffix = ".semantic.json"

// semanticPath returns "" for a document that is no section doc.
func (in *ingestion) semanticPath(document string) (string, error) {
	at, isSection := pipeline.Locate(document)
	if !isSection {
		return "", nil
	}
	name, err := pipeline.Confine(at.Root, sidecar.Folder+"/"+in.sidecarName(at)+semanticSuffix)
	if err != nil {
		return "", err
	}
	_, err = sidecar.Open(at.Absolute(name))
	return at.Absolute(name), err
}

// writeSemantic gives the pipeline every reviewer's findings on a section doc, beside its sidecar.
func (d *reviewed) writeSemantic() error {
	// It is opened before the reviews are read, so that it can never go back to older ones.
	file, err := sidecar.Open(d.semantic)
	if err != nil {
		return err
	}
	findings := []review.Finding{}
	if stored, err := review.Read(d.store); err == nil {
		findings = append(findings, stored.Findings...)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	at, _ := pipeline.Locate(d.file.Path)
	data, err := jsonfile.Encode(struct {
		Version     string           `json:"review_version"`
		Document    string           `json:"section_doc"`
		DocumentSHA string           `json:"section_doc_sha"`
		Findings    []review.Finding `json:"semantic_findings"`
	}{sidecar.Version, at.DocumentPath(), fmt.Sprintf("%x", sha256.Sum256(d.file.Bytes())), findings}, "  ")
	if err != nil {
		return err
	}
	return file.Write(data)
}

// sidecarName needs the chunk's ID, which a document's path lacks. The bundle has it, or else the sidecar itself.
func (in *ingestion) sidecarName(at pipeline.Location) string {
	if bundle, err := section.LoadBundle(in.Engine.Files, at); err == nil && bundle != nil {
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
