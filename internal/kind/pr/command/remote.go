package command

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/report"
	"github.com/proofmark/proofmark/internal/kind/pr/audit"
	"github.com/proofmark/proofmark/internal/kind/pr/gh"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// locate finds the pull request with a number, as the user typed it, in a document's repository.
func (s *Session) locate(b *body, typed string) (gh.PullRequest, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(typed, "#"))
	if err != nil || number < 1 {
		return gh.PullRequest{}, fmt.Errorf("%q is not the number of a pull request", typed)
	}
	request := pullrequest.Gather(s.Engine.Workspace(b.Input), nil, b.options)
	switch {
	case request.Repository != "":
		return gh.PullRequest{Repository: request.Repository, Number: number}, nil
	case request.Head == "":
		return gh.PullRequest{}, fmt.Errorf("cannot tell where pull request %d is: %w", number, request.NoDiff)
	}
	return gh.PullRequest{}, fmt.Errorf("cannot tell where pull request %d is: the repository has no hosted remote", number)
}

// Pull saves a pull request's body in the current folder, and prints its path.
func (s *Session) Pull(ctx context.Context, number string) error {
	if err := gh.Find(); err != nil {
		return exit.With(exit.Input, err)
	}
	request, err := s.locate(&body{Input: engine.Input{Root: s.Dir.Path}}, number)
	if err != nil {
		return err
	}
	text, err := request.Body(ctx)
	if err != nil {
		return exit.With(exit.Input, err)
	}
	// GitHub's web form saves CRLF, and no last line ending.
	text = strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	if text == "" {
		s.Log.Notice(fmt.Sprintf("pull request %d has an empty body", request.Number))
	} else {
		text += "\n"
	}
	path := s.Dir.Abs(fmt.Sprintf("PR_BODY_%d.md", request.Number))
	err = textfile.Create(path, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		err = &textfile.Error{Path: path, Err: errors.New("already exists, and was left as it is; move it, then pull again")}
	}
	if err != nil {
		return exit.With(exit.Input, err)
	}
	return s.print(s.Dir.Show(path))
}

// Push audits a file and prints the command that makes it a pull request's body. It runs that only with yes.
func (s *Session) Push(ctx context.Context, number, file string, against pullrequest.Options, yes bool) error {
	if file == "-" {
		return errors.New("pr push needs a file, not standard input")
	}
	if err := gh.Find(); err != nil && yes {
		return exit.With(exit.Input, err)
	}
	options := AuditOptions{Options: against, File: file}
	b, err := s.read(options)
	if err != nil {
		return err
	}
	request, err := s.locate(b, number)
	if err != nil {
		return err
	}
	list, err := s.audit(ctx, b, options)
	if err != nil {
		return err
	}
	if err := audit.Write(s.Stdout, report.Text, list, nil); err != nil {
		return exit.With(exit.Input, err)
	}
	if err := verdict(list); err != nil {
		s.Log.Notice("nothing was sent, because the audit failed")
		return err
	}
	s.warnOfUnpushed(b.Input, list.Result)

	input := ""
	if b.file.Encoding != textfile.UTF8 {
		s.Log.Notice(b.name + " is not plain UTF-8, so its text goes to gh on standard input")
		file, input = "-", b.Text
	}
	command := request.Edit(file)
	if err := s.print(command.String()); err != nil {
		return err
	}
	if !yes {
		s.Log.Notice("nothing was sent; add --yes to run this command")
		return nil
	}
	if _, err := command.Run(ctx, input); err != nil {
		return exit.With(exit.Input, err)
	}
	return s.print(fmt.Sprintf("Updated the body of pull request %d.", request.Number))
}

func (s *Session) warnOfUnpushed(in engine.Input, result *engine.Result) {
	workspace, seen := s.Engine.Workspace(in), map[string]bool{"": true}
	citations := claim.Citations.Of(result)
	for i := range citations {
		cited := &citations[i]
		if cited.Form != citation.Permalink || seen[cited.Commit] {
			continue
		}
		seen[cited.Commit] = true
		if pushed, err := workspace.IsPushed(cited.Commit); err != nil {
			s.Log.Notice(fmt.Sprintf("cannot tell whether the cited commit %.7s is pushed: %v", cited.Commit, err))
		} else if !pushed {
			s.Log.Notice(fmt.Sprintf("the cited commit %.7s is not pushed; links to it will not open until it is", cited.Commit))
		}
	}
}
