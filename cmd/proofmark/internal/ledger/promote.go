package ledger

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/exit"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/project"
	"github.com/proofmark/proofmark/internal/customrule"
	"github.com/proofmark/proofmark/internal/textfile"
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
	if err := activate(own.Path); err != nil {
		return exit.With(exit.Input, err)
	}
	say(p, "%s is active.", own.Rule.Code)
	return nil
}

var proposedWord = regexp.MustCompile(`(?i)` + customrule.Proposed)

// activate changes one word, so that comments and layout stay. The file's own reader says which one is the status.
func activate(path string) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	for _, at := range proposedWord.FindAllStringIndex(file.Text, -1) {
		text, changed := file.Text[:at[0]]+customrule.Active+file.Text[at[1]:], customrule.Definition{}
		if customrule.Format.Decode(path, text, &changed) == nil && changed.Status == customrule.Active {
			return file.Rewrite(text)
		}
	}
	return &textfile.Error{Path: path, Err: errors.New("has no plain `status: proposed` to change")}
}
