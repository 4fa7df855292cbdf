package main

import (
	"context"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/cli/signals"
	"github.com/proofmark/proofmark/internal/kind/section/sweep"
)

func sweepCommand() *cobra.Command {
	var options sweep.Options
	cmd := &cobra.Command{
		Use:   "sweep --source FILE",
		Short: "Gate every section doc of one source file, in each language",
		Long: `Gate every section doc of one source file, in each language. Run it from the pipeline's root.
Unless the manifest, index, documents and bundles are complete and agree, nothing is checked or written.

Exit codes are those of section. Among several failures, 2 wins over 4, 4 over 5, and 5 over 1.`,
		Example: "  proofmark sweep --source PAY01.CBL --languages it,en",
		Args:    cobra.NoArgs,
		RunE: inProject(func(ctx context.Context, p *project.Project, _ []string) error {
			defer runtime.KeepAlive(ballast())

			signals.SurviveClosedPipe()
			return sweep.Run(signals.Context(ctx), p, options)
		}),
	}
	gateFlags(cmd, &options.Options)
	cmd.Flags().StringVar(&options.Source, "source", "", "the source `file`")
	cmd.Flags().Func("languages", "`codes` with commas between, not those in config/pipeline.yaml", func(codes string) error {
		options.Languages = strings.Split(codes, ",")
		return nil
	})
	return cmd
}
