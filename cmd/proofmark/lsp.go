package main

import (
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/lsp"
)

func lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			kept := ballast()
			code := lsp.Serve(os.Stdin, os.Stdout, os.Stderr)
			runtime.KeepAlive(kept)
			os.Exit(code)
		},
	}
	command.Flags().Bool("stdio", true, "use standard input and output, the only transport; editors pass this flag")
	// Some clients add it by themselves. The server ends with its input, so it has no need of it.
	command.Flags().Int("clientProcessId", 0, "")
	_ = command.Flags().MarkHidden("clientProcessId")
	return command
}
