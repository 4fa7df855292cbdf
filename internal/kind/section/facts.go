package section

import (
	"cmp"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// Options are what the pipeline's commands know better than a document's path does. All may be empty.
type Options struct {
	// Location is the document's place in the pipeline. With only Root set, it has none, but that root's profile applies.
	Location *pipeline.Location
	Bundle   *pipeline.Bundle
	// Profile, from the file at ProfilePath, goes before every other source of thresholds.
	Profile     *pipeline.Profile
	ProfilePath string
	// Languages stand in for those of the pipeline's settings.
	Languages pipeline.Languages
	// GateOnly says that only the rules of the pipeline's gate run, so the languages need not be read.
	GateOnly bool
}

// Given holds the options of a command.
var Given = rule.Given[Options]()

// Page is a section doc with the pipeline's files about it.
type Page struct {
	pipeline.Chunk
	Thresholds pipeline.Thresholds
	// ProfilePath is the most specific file that set a threshold, or "".
	ProfilePath string
	ownSource   string
}

// Pipeline is nil for any other kind of document.
var Pipeline = rule.NewFact(func(q *rule.Inquiry) (*Page, error) {
	if q.Kind != Name {
		return nil, nil
	}
	options := Given.Of(q)
	page := &Page{Chunk: pipeline.Chunk{Bundle: options.Bundle}}
	at, located := pipeline.Locate(q.Path)
	if options.Location != nil {
		at, located = *options.Location, options.Location.Stem != ""
	} else if !located {
		at.Root = q.Files.Nearest(q.Dir(), pipeline.ProfileFile)
	}

	var err error
	if located && page.Bundle == nil {
		page.Bundle, err = LoadBundle(q.Files, at)
		q.DoWithout(err)
	}
	if located {
		page.DiagramPath = at.DiagramPath()
	}
	if bundle := page.Bundle; bundle == nil {
		page.ownSource = pipeline.OwnSource(q.Doc, q.Path)
	} else {
		page.ownSource = bundle.SourcePath
		page.DiagramPath = cmp.Or(bundle.OutputPaths["diagram"], page.DiagramPath)
		if bundle.Stale && options.Bundle == nil {
			q.Notices = append(q.Notices, at.BundlePath()+" is stale: chunk_text does not match chunk_text_sha")
		}
	}
	page.IsCopybook = pipeline.IsCopybook(cmp.Or(at.Source, page.ownSource), page.Bundle)
	if page.DiagramPath != "" {
		page.Diagram, err = cache.Load(q.Files, at.Absolute(page.DiagramPath), pipeline.ReadDiagram)
		q.DoWithout(err)
	}
	if located {
		page.Original = originalOf(q, at, options)
	}
	page.settleThresholds(q, at, options)
	return page, nil
})

// OwnSource returns the file that a document of any kind is about, as its bundle or the document itself names it, or "".
func OwnSource(q *rule.Inquiry) string {
	if page := Pipeline.Of(q); page != nil {
		return page.ownSource
	}
	return pipeline.OwnSource(q.Doc, q.Path)
}

// LoadBundle returns the bundle of a location, or nil if there is none.
func LoadBundle(files *cache.View, at pipeline.Location) (*pipeline.Bundle, error) {
	return cache.Load(files, at.Absolute(at.BundlePath()), func(path string) (*pipeline.Bundle, error) { return pipeline.ReadBundle(at.Root, path) })
}

// originalOf returns the outline of the document that a translation was made from, or nil.
func originalOf(q *rule.Inquiry, at pipeline.Location, options Options) *pipeline.Outline {
	languages := options.Languages
	if languages == nil && !options.GateOnly {
		var err error
		languages, err = cache.Load(q.Files, at.Absolute(pipeline.SettingsFile), pipeline.ReadLanguages)
		if err != nil {
			q.DoWithout(rule.BrokenSettings{Err: err})
			return nil
		}
	}
	if slices.Index(languages, strings.ToLower(at.Language)) <= 0 {
		return nil
	}
	at.Language = languages[0]
	// An original that cannot be read is reported when it is checked itself.
	outline, _ := cache.Load(q.Files, at.Absolute(at.DocumentPath()), pipeline.ReadOutline)
	if outline == nil {
		return nil
	}
	original := *outline
	original.Language = at.Language
	return &original
}

// settleThresholds takes each key from the first source that sets it: --profile, the config, the
// bundle, the pipeline's profile, the default. A profile that is named stands in for the last two files.
func (p *Page) settleThresholds(q *rule.Inquiry, at pipeline.Location, options Options) {
	p.Thresholds = pipeline.DefaultThresholds
	apply := func(profile *pipeline.Profile, path string) {
		if profile != nil && *profile != (pipeline.Profile{}) {
			p.Thresholds, p.ProfilePath = p.Thresholds.With(*profile), path
		}
	}
	ofConfig := &Settings.Of(q.Config).Profile
	if options.Profile != nil {
		apply(ofConfig, "")
		apply(options.Profile, "")
		p.ProfilePath = options.ProfilePath
		return
	}
	if at.Root != "" {
		path := at.Absolute(pipeline.ProfileFile)
		profile, err := cache.Load(q.Files, path, pipeline.ReadProfile)
		apply(profile, path)
		if err != nil {
			q.DoWithout(rule.BrokenSettings{Err: err})
		}
	}
	if bundle := p.Bundle; bundle != nil && bundle.ProfilePath != "" {
		apply(bundle.Profile, at.Absolute(bundle.ProfilePath))
	} else if bundle != nil {
		apply(bundle.Profile, bundle.Path)
	}
	apply(ofConfig, q.Config.Path)
}
