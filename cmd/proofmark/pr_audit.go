package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/cli/report"
	"github.com/proofmark/proofmark/internal/kind/pr/audit"
	"github.com/proofmark/proofmark/internal/kind/pr/command"
)

func prAuditCommand() *cobra.Command {
	options := command.AuditOptions{Format: report.Text}
	cmd := &cobra.Command{
		Use:   "audit {FILE | - | --event FILE}",
		Short: "Check a PR body against the house style and the real diff",
		Long: `Print a checklist whose items are PASS, FAIL, SKIP or MANUAL. Warnings and errors fail an item.

Exit codes: 0 no FAIL; 1 a FAIL; 2 bad usage or config, or an unknown --base; 4 the input is missing or unreadable.`,
		Example: `  proofmark pr audit --fix PR_BODY_retry.md
  proofmark pr audit --event "$GITHUB_EVENT_PATH" --format github`,
		Args: cobra.MaximumNArgs(1),
		RunE: inSession(func(ctx context.Context, s *command.Session, args []string) error {
			if len(args) == 1 {
				options.File = args[0]
			}
			return s.Audit(ctx, options)
		}),
	}
	requestFlags(cmd, &options.Options)
	choiceFlag(cmd, &options.Format, "format", audit.Formats, audit.ParseFormat, "how the checklist is written")
	cmd.Flags().StringVar(&options.Event, "event", "", "read the body, title and base from this GitHub event `file`")
	cmd.Flags().BoolVar(&options.Fix, "fix", false, "apply the safe fixes, then report what remains")
	return cmd
}
