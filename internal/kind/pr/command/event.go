package command

import (
	"errors"
	"fmt"

	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// readEvent takes the body, title and base from the payload of a GitHub event.
func (s *Session) readEvent(path string, b *body) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	var event struct {
		PullRequest *struct {
			Body, Title string
			Base        struct{ Ref, SHA string }
		} `json:"pull_request"`
	}
	if err := jsonfile.Decode(path, file.Text, &event); err != nil {
		return &textfile.Error{Path: path, Err: fmt.Errorf("is not a GitHub event: %w", errors.Unwrap(err))}
	}
	request := event.PullRequest
	if request == nil {
		return &textfile.Error{Path: path, Err: errors.New("holds no pull request; run this on a pull_request event")}
	}
	b.name, b.Text, b.options.Title = "<pull request>", request.Body, request.Title
	if b.options.Base != "" {
		return nil
	}
	// CI checks out a merge with the base's tip, which may be newer than the event's commit: against that
	// commit the diff would hold other people's work. The commit serves once the branch is merged or gone.
	workspace := s.Engine.Workspace(b.Input)
	for _, base := range []string{"origin/" + request.Base.Ref, request.Base.SHA, request.Base.Ref} {
		if base == "" || base == "origin/" {
			continue
		}
		b.options.Base = base
		if pullrequest.Gather(workspace, nil, b.options).NoDiff == nil {
			break
		}
	}
	return nil
}
