package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "init",
		Short:             "Write a commented " + config.FileName + " in the current folder",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A new file would hide one with the other extension.
			for _, name := range config.FileNames {
				if _, err := os.Lstat(name); err == nil {
					return fmt.Errorf("%s already exists, and was left as it is", name)
				}
			}
			if err := textfile.Create(config.FileName, []byte(config.Starter)); err != nil {
				return exit.With(exit.Input, err)
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s.\n", config.FileName)
			return err
		},
	}
}
