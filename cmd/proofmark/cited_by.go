package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/citedby"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/cli/report"
)

func citedByCommand() *cobra.Command {
	options := citedby.Options{Format: report.Text}
	cmd := &cobra.Command{
		Use:   "cited-by FILE[:LINE[-LINE]]",
		Short: "List the places in the docs that cite a file or its lines",
		Long: `List the places that cite a file or its lines, in the docs of this repository, or else of the current folder.

Exit codes: 0 every document was searched, with or without a match; 2 bad usage or config;
4 a document is unreadable or over a limit.`,
		Example: `  proofmark cited-by src/billing.go
  proofmark cited-by src/billing.go:120-148 --format json`,
		RunE: inProject(func(ctx context.Context, p *project.Project, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("name one file, as FILE, FILE:LINE or FILE:FIRST-LAST")
			}
			options.Target = args[0]
			return citedby.Run(ctx, p, options)
		}),
	}
	choiceFlag(cmd, &options.Format, "format", []report.Format{report.Text, report.JSON}, "how the places are written")
	cmd.Flags().StringVar(&options.ConfigFile, "config", "", "use this `file`, not the nearest .proofmark.yaml")
	return cmd
}
