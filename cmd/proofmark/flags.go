package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes one of a few words, and completes them. Its default is *target.
func choiceFlag[T any](cmd *cobra.Command, target *T, name string, words []string, parse func(string) (T, error), usage string) {
	cmd.Flags().Var(&choice[T]{target, words, parse}, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

type choice[T any] struct {
	target *T
	words  []string
	parse  func(string) (T, error)
}

func (c *choice[T]) String() string { return fmt.Sprint(*c.target) }
func (c *choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c *choice[T]) Set(word string) (err error) {
	*c.target, err = c.parse(word)
	return err
}
