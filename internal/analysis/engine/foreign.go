package engine

import (
	"cmp"
	"path/filepath"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/standing"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/gitignore"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// ForeignPath says why a walk leaves a page out unread, or returns "". It needs no text.
// Only the folders below the one that the user named count.
func (e *Engine) ForeignPath(in Input) standing.Foreign {
	if isAskedFor(in) {
		return ""
	}
	below := repo.RelativeTo(in.FoundIn, in.Path)
	vendored, stated := e.attribute(in, "linguist-vendored")
	switch {
	case vendored, !stated && standing.IsVendored(below):
		return standing.Vendored
	case standing.IsFixture(below) && standing.IsFixture(repo.RelativeTo(e.projectTop(in), in.Path)):
		return standing.Fixture
	}
	return ""
}

// IsGenerated reports whether a walk leaves a page out as a program's work. It never does so with a kind
// that has rules of its own, since checking what a generator wrote is what those are for.
func (e *Engine) IsGenerated(in Input) bool {
	if isAskedFor(in) {
		return false
	}
	marked, stated := e.attribute(in, "linguist-generated")
	if !stated {
		marked = standing.HasGeneratedPath(repo.RelativeTo(in.FoundIn, in.Path)) || standing.IsMarkedGenerated(in.Text, markdown.DialectOf(in.Path))
	}
	if !marked {
		return false
	}
	doc, err := in.parse()
	return err != nil || e.isGeneral(in, doc)
}

func (e *Engine) isGeneral(in Input, doc *markdown.Document) bool {
	settings := cmp.Or(in.Config, &config.Config{})
	if declared := cmp.Or(in.Kind, readDirectives(doc).kind); declared != "" {
		return declared == kind.General
	}
	return kind.Detect(doc, in.Path, settings.Section.Headings, settings.Writeup.Tiers()) == kind.General &&
		e.requirementRoot(doc, in.Path, settings) == ""
}

// isAskedFor reports whether the user named the page, or the config does.
func isAskedFor(in Input) bool {
	return in.FoundIn == "" || in.Config != nil && (in.Config.KindOf(in.Path) != "" || in.Config.IsLiving(in.Path))
}

// attribute looks a page up in the project's .gitattributes files. It passes over a line that covers
// all of the folder that the user named.
func (e *Engine) attribute(in Input, name string) (set, stated bool) {
	top := e.projectTop(in)
	for dir := in.dir(); ; dir = filepath.Dir(dir) {
		attributes, _ := filecache.Load(&e.files, filepath.Join(dir, ".gitattributes"), func(path string) (gitignore.Attributes, error) {
			return gitignore.ReadAttributes(path), nil
		})
		if attributes != nil {
			set, stated = attributes.IsSet(name, repo.RelativeTo(dir, in.Path))
		}
		if set && repo.Within(dir, in.FoundIn) {
			anyPage := filepath.Join(in.FoundIn, "*"+filepath.Ext(in.Path))
			coversAll, _ := attributes.IsSet(name, repo.RelativeTo(dir, anyPage))
			set = !coversAll
		}
		if stated || dir == top || filepath.Dir(dir) == dir {
			return set, stated
		}
	}
}
