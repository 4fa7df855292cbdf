package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/kind/pr/command"
)

func prPullCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "pull N",
		Short:             "Save a pull request's body as PR_BODY_N.md, through gh",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              inSession(func(ctx context.Context, s *command.Session, args []string) error { return s.Pull(ctx, args[0]) }),
	}
}
