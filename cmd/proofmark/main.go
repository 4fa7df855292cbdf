// Proofmark checks Markdown that makes claims about code, as a command and as a language server.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/version"
)

// commands holds a constructor for each subcommand. A command's file adds its own from init.
var commands []func() *cobra.Command

func main() {
	root := &cobra.Command{Use: "proofmark", Version: version.Number}
	for _, command := range commands {
		root.AddCommand(command())
	}
	if root.Execute() != nil {
		os.Exit(2)
	}
}
