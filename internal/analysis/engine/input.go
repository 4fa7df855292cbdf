package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/markdown"
)

// Input is a document to check.
type Input struct {
	Path   string         // absolute, or "" for a buffer with no file
	Text   string         // valid UTF-8
	Kind   kind.Kind      // "" lets the document, the config or detection decide
	Config *config.Config // from [Engine.Config]; nil means the default

	// Root is the folder that the user works in. It is the workspace of a document that is in no git
	// work tree and has no config, and the place of one that has no path.
	Root string
	// FoundIn is the folder whose walk came to the document, or "" if the user named the document itself.
	FoundIn string
	// Only, unless nil, holds the codes of the rules whose findings and fixes are wanted.
	Only []string
	// Quick keeps git off the keystroke path: only what is already known is used. See [Result.Pending].
	Quick bool

	PR      pullrequest.Options // for a PR body
	Section SectionOptions      // for a section doc

	// Set, if not nil, is the requirement set that the document belongs to, wherever it lies.
	Set *reqset.Set

	// Rules, if set, are run in place of the built-in and the project's rules.
	Rules []*rule.Rule
}

func (in Input) asksFor(r *rule.Rule) bool { return in.Only == nil || slices.Contains(in.Only, r.Code) }

// dir is the folder that the document is in, or "".
func (in Input) dir() string {
	if in.Path != "" {
		return filepath.Dir(in.Path)
	}
	return in.Root
}

// Input validates what a caller knows of a document, and finds its config. The path and kind may be empty.
func (e *Engine) Input(path, text, kindName string) (in Input, err error) {
	in.Text = text
	if !utf8.ValidString(text) {
		return in, errors.New("the text is not valid UTF-8")
	}
	if kindName != "" {
		in.Kind, err = kind.Parse(kindName)
		if err != nil {
			return in, err
		}
	}
	if path != "" {
		in.Path, err = filepath.Abs(path)
		if err != nil {
			return in, err
		}
		in.Config, err = e.Config(filepath.Dir(in.Path))
	}
	return in, err
}

// parse reuses the tree that a given requirement set already has.
func (in Input) parse() (*markdown.Document, error) {
	if in.Set != nil {
		if artifact := in.Set.Artifact(in.Path); artifact != nil && artifact.Doc.Text == in.Text {
			return artifact.Doc, nil
		}
	}
	return markdown.DialectOf(in.Path).Parse(in.Text)
}
