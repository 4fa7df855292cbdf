package sweep

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/kind/section/gate"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/kind/section/sidecar"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/batch"
)

// preflight reports all that a sweep lacks. If that is nothing, it returns the documents, by
// language and then in the index's order.
func (r *run) preflight(source gate.Source) (targets []gate.Target) {
	r.fail(source.CheckManifest())
	chunks, problems := source.Chunks()
	r.fail(problems...)
	r.checkSidecarNames(source, chunks)
	if r.Section.Profile == nil {
		if _, err := pipeline.ReadProfile(r.Dir.Abs(pipeline.ProfileFile)); !errors.Is(err, fs.ErrNotExist) {
			r.fail(exit.With(exit.Usage, err))
		}
	}
	if chunks == nil {
		return nil
	}
	for _, language := range r.Section.Languages {
		r.checkFolder(source, chunks, language, problems == nil)
	}
	var bundles []*pipeline.Bundle
	for read := range batch.Map(slices.Values(chunks), func(chunk gate.Chunk) bundleRead { return r.readBundle(source, chunk) }) {
		r.fail(read.problems...)
		bundles = append(bundles, read.bundle)
	}
	if r.code != exit.OK {
		// A stale bundle stops only its own documents, but is worth knowing of now.
		for _, bundle := range bundles {
			if bundle != nil {
				r.fail(gate.Freshness(bundle))
			}
		}
		return nil
	}
	for _, language := range r.Section.Languages {
		for i, chunk := range chunks {
			target := source.Target(chunk, language)
			target.Bundle = bundles[i]
			targets = append(targets, target)
		}
	}
	return targets
}

func (r *run) checkSidecarNames(source gate.Source, chunks []gate.Chunk) {
	owners := map[string]string{}
	for _, chunk := range chunks {
		name := strings.ToLower(sidecar.Name("", chunk.ID, ""))
		if owner, taken := owners[name]; taken {
			r.fail(gate.Invalid(source.IndexPath(), "the ids %q and %q would share a sidecar", owner, chunk.ID))
		}
		owners[name] = chunk.ID
	}
}

// checkFolder compares a language's documents with the chunks. Orphans can be told only by a sound index.
func (r *run) checkFolder(source gate.Source, chunks []gate.Chunk, language string, findOrphans bool) {
	folder := filepath.Dir(source.Target(chunks[0], language).Document)
	_, err := r.Engine.Config(folder)
	r.fail(exit.With(exit.Usage, err))
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.fail(exit.With(exit.Input, textfile.Failure(folder, err)))
		return
	}
	unclaimed := map[string]bool{}
	for _, entry := range entries {
		unclaimed[entry.Name()] = entry.Type().IsRegular() || gate.IsFile(filepath.Join(folder, entry.Name()))
	}
	for _, chunk := range chunks {
		name := chunk.Stem() + ".md"
		if !unclaimed[name] {
			r.fail(gate.Invalid(filepath.Join(folder, name), "is missing; it is the document of chunk %q", chunk.ID))
		}
		delete(unclaimed, name)
	}
	for _, entry := range entries {
		if name := entry.Name(); findOrphans && unclaimed[name] && name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".md") {
			r.fail(gate.Invalid(filepath.Join(folder, name), "is an orphan; no chunk of the index has this stem"))
		}
	}
}

type bundleRead struct {
	bundle   *pipeline.Bundle
	problems []error
}

func (r *run) readBundle(source gate.Source, chunk gate.Chunk) (read bundleRead) {
	at := source.Target(chunk, "").Location
	bundle, err := pipeline.ReadBundle(at.Root, at.Absolute(at.BundlePath()))
	if err != nil {
		return bundleRead{problems: []error{exit.With(exit.Input, err)}}
	}
	read.bundle = bundle
	refuse := func(cause string) { read.problems = append(read.problems, gate.Invalid(bundle.Path, "%s", cause)) }
	expect := func(key, got, want string) {
		if got == "" {
			refuse("lacks " + key)
		} else if got != want {
			refuse(fmt.Sprintf("%s is %q, not %q", key, got, want))
		}
	}
	if !bundle.HasFacts {
		refuse("lacks facts_slice")
	}
	if named := at.Absolute(bundle.SourcePath); named != source.Path && !gate.SameFile(named, source.Path) {
		expect("source_path", bundle.SourcePath, r.Dir.Show(source.Path))
	}
	expect("chunk.id", bundle.ChunkID, chunk.ID)
	for _, at.Language = range r.Section.Languages {
		expect("output_paths."+at.Language, bundle.OutputPaths[at.Language], at.DocumentPath())
	}
	return read
}
