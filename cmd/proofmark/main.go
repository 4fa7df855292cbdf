// Proofmark checks Markdown that makes claims about code, as a command and as a language server.
package main

//go:generate go run ../../internal/dev/generate ../..

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/analysis/version"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/report"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// commands holds a constructor for each subcommand. A command's file adds its own from init.
var commands []func() *cobra.Command

// ballast is never touched. Without it so little stays live that the collector would run every few checks.
func ballast() []byte { return make([]byte, 16<<20) }

func main() {
	code, unshown := exit.Of(rootCommand().Execute())
	if unshown != nil {
		dir, _ := workdir.Current() // without it, paths are shown in full
		report.Log{Out: os.Stderr, Dir: dir}.Error(unshown)
	}
	os.Exit(int(code))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "proofmark",
		Short:         "Check Markdown that makes claims about code",
		Version:       version.Number,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("proofmark {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}
