package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
)

// SectionOptions are what the pipeline's commands know better than a document's path does. All may be empty.
type SectionOptions struct {
	// Location is the document's place in the pipeline. With only Root set, it has none, but that root's profile applies.
	Location *pipeline.Location
	Bundle   *pipeline.Bundle

	// Profile, from the file at ProfilePath, goes before every other source of thresholds.
	Profile     *pipeline.Profile
	ProfilePath string

	// Languages stand in for those of the pipeline's settings.
	Languages pipeline.Languages
	// WholeFile makes MIN_TOTAL_WORDS an error.
	WholeFile bool
	// GateOnly runs only the rules of the pipeline's gate, and LANGUAGE_PARITY if Languages are given.
	GateOnly bool
}

// BrokenProfile is a mistake in settings, as opposed to an input that cannot be read.
type BrokenProfile struct{ error }

func (b BrokenProfile) Unwrap() error { return b.error }

// Bundle returns the bundle of a location, or nil if there is none.
func (e *Engine) Bundle(at pipeline.Location) (*pipeline.Bundle, error) {
	return filecache.Load(&e.files, at.Absolute(at.BundlePath()), func(path string) (*pipeline.Bundle, error) { return pipeline.ReadBundle(at.Root, path) })
}

// gatherChunk reads the pipeline's files for a section doc, and settles its thresholds.
func (e *Engine) gatherChunk(in Input, result *Result) {
	options, chunk := in.Section, &pipeline.Chunk{Bundle: in.Section.Bundle}
	result.Chunk = chunk
	keep := func(err error) {
		if err != nil {
			result.Broken = append(result.Broken, err)
		}
	}
	at, located := pipeline.Locate(in.Path)
	if options.Location != nil {
		at, located = *options.Location, options.Location.Stem != ""
	} else if !located {
		at.Root = e.ProjectRoot(in.dir(), pipeline.ProfileFile)
	}

	var err error
	if located && chunk.Bundle == nil {
		chunk.Bundle, err = e.Bundle(at)
		keep(err)
	}
	if located {
		chunk.DiagramPath = at.DiagramPath()
	}
	if bundle := chunk.Bundle; bundle != nil {
		result.OwnSource, chunk.DiagramPath = bundle.SourcePath, cmp.Or(bundle.OutputPaths["diagram"], chunk.DiagramPath)
		if bundle.Stale && options.Bundle == nil {
			result.Notices = append(result.Notices, at.BundlePath()+" is stale: chunk_text does not match chunk_text_sha")
		}
	}
	chunk.IsCopybook = pipeline.IsCopybook(cmp.Or(at.Source, result.OwnSource), chunk.Bundle)
	if chunk.DiagramPath != "" {
		chunk.Diagram, err = filecache.Load(&e.files, at.Absolute(chunk.DiagramPath), pipeline.ReadDiagram)
		keep(err)
	}
	if located {
		chunk.Original, err = e.originalOf(at, options)
		keep(err)
	}
	keep(e.settleThresholds(at, options, result))
}

func (e *Engine) originalOf(at pipeline.Location, options SectionOptions) (*pipeline.Outline, error) {
	languages := options.Languages
	if languages == nil && !options.GateOnly {
		var err error
		languages, err = filecache.Load(&e.files, at.Absolute(pipeline.SettingsFile), pipeline.ReadLanguages)
		if err != nil {
			return nil, BrokenProfile{err}
		}
	}
	if slices.Index(languages, strings.ToLower(at.Language)) <= 0 {
		return nil, nil
	}
	at.Language = languages[0]
	// An original that cannot be read is reported when it is checked itself.
	outline, _ := filecache.Load(&e.files, at.Absolute(at.DocumentPath()), pipeline.ReadOutline)
	if outline == nil {
		return nil, nil
	}
	original := *outline
	original.Language = at.Language
	return &original, nil
}

// settleThresholds takes each key from the first source that sets it: --profile, the config, the
// bundle, the pipeline's profile, the default. A profile that is named stands in for the last two files.
func (e *Engine) settleThresholds(at pipeline.Location, options SectionOptions, result *Result) (err error) {
	result.Thresholds = pipeline.DefaultThresholds
	lay := func(profile *pipeline.Profile, path string) {
		if profile != nil && *profile != (pipeline.Profile{}) {
			result.Thresholds, result.ProfilePath = result.Thresholds.With(*profile), path
		}
	}
	if options.Profile != nil {
		lay(&result.Config.Section.Profile, "")
		lay(options.Profile, "")
		result.ProfilePath = options.ProfilePath
		return nil
	}
	if at.Root != "" {
		path := at.Absolute(pipeline.ProfileFile)
		profile, problem := filecache.Load(&e.files, path, pipeline.ReadProfile)
		lay(profile, path)
		if problem != nil {
			err = BrokenProfile{problem}
		}
	}
	if bundle := result.Chunk.Bundle; bundle != nil && bundle.ProfilePath != "" {
		lay(bundle.Profile, at.Absolute(bundle.ProfilePath))
	} else if bundle != nil {
		lay(bundle.Profile, bundle.Path)
	}
	lay(&result.Config.Section.Profile, result.Config.Path)
	return err
}

// admits reports whether a rule runs under these options.
func (o SectionOptions) admits(r *rule.Rule) bool {
	return !o.GateOnly || r.InGate || r.Code == "LANGUAGE_PARITY" && o.Languages != nil
}
