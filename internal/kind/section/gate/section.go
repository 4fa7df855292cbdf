package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
)

// Selection is the flags that name one document.
type Selection struct {
	Bundle          string
	Document        string
	Source, ChunkID string
	Language        string
}

// SectionOptions are the flags of `proofmark section`.
type SectionOptions struct {
	Options
	Selection
	JSONOut   string
	NoWrite   bool
	WholeFile bool
}

// RunSection reviews one document. Its error carries the exit code.
func RunSection(ctx context.Context, p *project.Project, options SectionOptions) error {
	g, err := Open(p, options.Options)
	if err != nil {
		return err
	}
	g.WholeFile = options.WholeFile
	target, err := g.Select(options.Selection)
	if err != nil {
		return err
	}
	out, err := g.destination(options, target)
	if err != nil {
		return err
	}
	verdict, err := g.Review(ctx, target, out)
	if err != nil {
		return err
	}
	for _, notice := range verdict.Notices {
		g.Log.Notice(notice)
	}
	word, code := "OK: ", exit.OK
	if !verdict.OK {
		word, code = "FAIL: ", exit.Findings
	}
	if options.NoWrite {
		return Finish(p.Stdout, string(verdict.Encoded), code)
	}
	if err := verdict.File.Write(verdict.Encoded); err != nil {
		return exit.With(exit.Input, err)
	}
	return Finish(p.Stdout, word+g.Describe(verdict), code)
}

func (g *Gate) destination(options SectionOptions, target Target) (string, error) {
	switch {
	case options.JSONOut != "":
		out := g.Dir.Abs(options.JSONOut)
		if SameFile(out, target.Document) || SameFile(out, target.Source) || target.Bundle != nil && SameFile(out, target.Bundle.Path) {
			return "", fmt.Errorf("--json-out would overwrite the input %s", g.Dir.Show(out))
		}
		return out, nil
	case target.Source != "":
		return g.SidecarPath(target)
	case options.NoWrite:
		return "", nil
	case !IsFile(target.Document):
		return "", Invalid(target.Document, "no such file")
	}
	return "", errors.New("--section-doc alone does not name a sidecar; add --bundle, --json-out or --no-write")
}

// SameFile reports whether both paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Select finds the document that the flags name.
func (g *Gate) Select(flags Selection) (target Target, err error) {
	languages, err := pipeline.ParseLanguages([]string{flags.Language})
	if err != nil {
		return target, fmt.Errorf("--language: %w", err)
	}
	flags.Language = languages[0]
	switch {
	case flags.Bundle != "":
		target, err = g.selectByBundle(flags)
	case flags.Source != "" && flags.ChunkID != "":
		target, err = g.selectByChunk(flags)
	case flags.Source != "" || flags.ChunkID != "":
		err = errors.New("--source and --chunk-id need each other")
	case flags.Document == "":
		err = errors.New("name a document with --bundle, with --source and --chunk-id, or with --section-doc")
	default:
		at, _ := pipeline.Locate(g.Dir.Abs(flags.Document))
		at.Root = cmp.Or(at.Root, g.Dir.Path)
		target = Target{Language: flags.Language, Location: at}
	}
	if flags.Document != "" {
		target.Document = g.Dir.Abs(flags.Document)
	}
	return target, err
}

func (g *Gate) selectByBundle(flags Selection) (Target, error) {
	bundle, err := pipeline.ReadBundle(g.Dir.Path, g.Dir.Abs(flags.Bundle))
	if err != nil {
		return Target{}, exit.With(exit.Input, err)
	}
	document := bundle.OutputPaths[flags.Language]
	if flags.Document == "" {
		if err := Freshness(bundle); err != nil {
			return Target{}, err
		}
		if document == "" {
			return Target{}, Invalid(bundle.Path, "output_paths has no %q", flags.Language)
		}
	}
	at := pipeline.Location{Root: g.Dir.Path, Language: flags.Language, Source: path.Base(bundle.SourcePath), Stem: stemOf(cmp.Or(document, flags.Document))}
	return Target{
		Document: at.Absolute(document), Language: flags.Language, Source: at.Absolute(bundle.SourcePath),
		ChunkID: bundle.ChunkID, Location: at, Bundle: bundle,
	}, nil
}

func (g *Gate) selectByChunk(flags Selection) (Target, error) {
	source, err := g.FindSource(flags.Source)
	if err == nil && flags.Document == "" {
		err = source.CheckManifest()
	}
	if err != nil {
		return Target{}, err
	}
	chunks, problems := source.Chunks()
	if at := slices.IndexFunc(chunks, func(chunk Chunk) bool { return chunk.ID == flags.ChunkID }); at >= 0 {
		return source.Target(chunks[at], flags.Language), nil
	}
	if problems != nil {
		return Target{}, errors.Join(problems...)
	}
	return Target{}, Invalid(source.IndexPath(), "has no chunk %q", flags.ChunkID)
}
