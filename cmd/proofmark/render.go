package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/kind/writeup/render"
)

func init() { commands = append(commands, renderCommand) }

func renderCommand() *cobra.Command {
	var options render.Options
	cmd := &cobra.Command{
		Use:   "render FILE --reviewer NAME",
		Short: "Turn a code-review write-up into one HTML page",
		Long: `Turn a code-review write-up into one HTML page, with each hunk beside its remarks. FILE may be - for standard input.

Exit codes: 0 done; 2 bad usage or config; 3 no reviewer;
4 the input is unreadable, has no hunks or is too short, or the output cannot be written.`,
		Example: `  proofmark render review.md --reviewer "Payments team"
  proofmark render review.md --emit annotations`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("name one write-up, or - for standard input")
			}
			if cmd.Flags().Changed("severity-convention") {
				for i, name := range options.Tiers {
					options.Tiers[i] = strings.TrimSpace(name)
				}
				if err := options.Tiers.Validate(); err != nil {
					return fmt.Errorf("--severity-convention %w", err)
				}
			}
			options.Input, options.Stdin, options.Stdout, options.Stderr = args[0], cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			return render.Run(options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Reviewer, "reviewer", "", "the `name` in the page's footer")
	flags.StringVar(&options.Title, "title", "", "the page's title, instead of the write-up's own")
	flags.StringVar(&options.Output, "output", "", "write this `file`, or - for standard output, instead of review-SLUG.html")
	flags.StringSliceVar((*[]string)(&options.Tiers), "severity-convention", nil, "four `names` for the severities, the most severe first")
	flags.UintVar(&options.MinLines, "min-lines", 100, "refuse a write-up with fewer `lines`")
	flags.StringVar(&options.ConfigFile, "config", "", "use this `file`, not the nearest .proofmark.yaml")
	choiceFlag(cmd, &options.Emit, "emit", render.Stages, parseStage, "print what was read as JSON, and make no page")
	return cmd
}

func parseStage(name string) (string, error) {
	if !slices.Contains(render.Stages, name) {
		return "", fmt.Errorf("unknown stage %q; the stages are %s", name, strings.Join(render.Stages, ", "))
	}
	return name, nil
}
