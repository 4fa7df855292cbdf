package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind/pr/command"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
)

func init() { commands = append(commands, prCommand) }

func prCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pr",
		Short: "Draft, audit, fetch and send a pull request's body",
		// Without these, cobra would answer a misspelt subcommand with exit code 0.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(prDraftCommand(), prAuditCommand(), prPullCommand(), prPushCommand())
	return cmd
}

func inSession(run func(context.Context, *command.Session, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return inProject(func(ctx context.Context, p *project.Project, args []string) error {
			return run(ctx, command.New(p, cmd.InOrStdin()), args)
		})(cmd, args)
	}
}

func baseFlag(cmd *cobra.Command, base *string) {
	cmd.Flags().StringVar(base, "base", "", "compare with this `ref`, not the default branch")
}

func requestFlags(cmd *cobra.Command, options *pullrequest.Options) {
	baseFlag(cmd, &options.Base)
	var tiers []string
	for _, tier := range pullrequest.Tiers {
		tiers = append(tiers, string(tier))
	}
	choiceFlag(cmd, &options.Tier, "tier", tiers, pullrequest.ParseTier, "ask for what this tier needs, whatever the diff")
}
