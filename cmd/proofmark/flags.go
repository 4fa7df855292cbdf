package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choiceFlag adds a flag that takes one of a few values, named in any letter case, and completes them. Its default is *target.
func choiceFlag[T any](cmd *cobra.Command, target *T, name string, values []T, usage string) {
	c := &choice[T]{target: target, noun: cmp.Or(map[string]string{"fail-on": "level", "emit": "stage"}[name], name), values: values}
	for _, value := range values {
		c.words = append(c.words, fmt.Sprint(value))
	}
	cmd.Flags().Var(c, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words, cobra.ShellCompDirectiveNoFileComp))
}

type choice[T any] struct {
	target *T
	noun   string
	values []T
	words  []string
}

func (c *choice[T]) String() string { return fmt.Sprint(*c.target) }
func (c *choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c *choice[T]) Set(word string) error {
	at := slices.Index(c.words, strings.ToLower(word))
	if at < 0 {
		return fmt.Errorf("unknown %s %q; the %[1]ss are %[3]s", c.noun, word, strings.Join(c.words, ", "))
	}
	*c.target = c.values[at]
	return nil
}
