package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/kind/pr/command"
)

func prDraftCommand() *cobra.Command {
	var base, id string
	cmd := &cobra.Command{
		Use:   "draft",
		Short: "Write PR_BODY_<id>.md from the branch's diff, with pinned citations",
		Args:  cobra.NoArgs,
		RunE:  inSession(func(ctx context.Context, s *command.Session, _ []string) error { return s.Draft(ctx, base, id) }),
	}
	baseFlag(cmd, &base)
	cmd.Flags().StringVar(&id, "id", "", "the `name` in the file's name (default: the branch's)")
	return cmd
}
