package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/kind/pr/command"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
)

func prPushCommand() *cobra.Command {
	var options pullrequest.Options
	var yes bool
	cmd := &cobra.Command{
		Use:   "push N FILE",
		Short: "Audit a file and, with --yes, make it a pull request's body",
		Args:  cobra.ExactArgs(2),
		RunE: inSession(func(ctx context.Context, s *command.Session, args []string) error {
			return s.Push(ctx, args[0], args[1], options, yes)
		}),
	}
	requestFlags(cmd, &options)
	cmd.Flags().BoolVar(&yes, "yes", false, "run the gh command; without this it is only printed")
	return cmd
}
