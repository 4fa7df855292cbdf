package ledger

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// Promote makes a rule active if it passes its test. Its error carries the exit code.
func Promote(ctx context.Context, p *project.Project, code string) error {
	own, err := find(p, code)
	if err != nil {
		return err
	}
	if err := tryExamples(ctx, p, own.Rule); err != nil {
		return exit.With(exit.Findings, fmt.Errorf("%s was not promoted: %w", own.Rule.Code, err))
	}
	if own.Definition.Status == customrule.Active {
		say(p, "%s is active already.", own.Rule.Code)
		return nil
	}
	if err := activate(own.Path, *own.Definition); err != nil {
		return exit.With(exit.Input, err)
	}
	say(p, "%s is active.", own.Rule.Code)
	return nil
}

var proposedWord = lazy.Regexp(`(?i)` + customrule.Proposed)

// yamlLineBreaks keeps offsets, and ends a line wherever the YAML parser counts one.
var yamlLineBreaks = strings.NewReplacer("\u0085", " \n", "\u2028", "  \n", "\u2029", "  \n")

// activate changes one word, so that comments and layout stay. The file's own reader says which one is the status.
func activate(path string, tested customrule.Definition) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	if now, err := customrule.Parse(path, file.Text, kind.Catalog); err != nil || !reflect.DeepEqual(*now, tested) {
		return textfile.Failure(path, textfile.ErrChanged)
	}
	root, _ := yamlfile.Parse(path, file.Text) // it was read just now
	_, status := yamlfile.Lookup(root, "status")
	from := source.NewMapper(yamlLineBreaks.Replace(file.Text)).Offset(source.Position{Line: status.Line - 1, Column: status.Column - 1}, source.CodePoints)
	// An anchor or a comment may come before the word.
	for _, at := range proposedWord().FindAllStringIndex(file.Text[from:], 3) {
		text := file.Text[:from+at[0]] + customrule.Active + file.Text[from+at[1]:]
		if changed, err := customrule.Parse(path, text, kind.Catalog); err == nil && changed.Status == customrule.Active {
			return file.Rewrite(text)
		}
	}
	return &textfile.Error{Path: path, Err: errors.New("has no plain `status: proposed` to change")}
}
