package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/rule"
	"github.com/proofmark/proofmark/internal/spelling"
)

func init() { commands = append(commands, rulesCommand) }

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List and explain the rules",
		// Without these, cobra would answer a misspelt subcommand with exit code 0.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:               "list",
		Short:             "List every rule",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              listRules,
	}, &cobra.Command{
		Use:               "explain CODE",
		Short:             "Explain a rule, with a bad and a good example",
		ValidArgsFunction: completeCode,
		RunE:              explainRule,
	})
	return cmd
}

func listRules(cmd *cobra.Command, _ []string) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CODE\tSEVERITY\tKINDS\tSUMMARY")
	for _, r := range rule.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.Code, r.Severities(), r.KindNames(), r.Summary)
	}
	return table.Flush()
}

func explainRule(cmd *cobra.Command, args []string) error {
	const hint = "'proofmark rules list' shows the codes"
	if len(args) != 1 {
		return fmt.Errorf("give one rule code; %s", hint)
	}
	if r := rule.Find(strings.ReplaceAll(args[0], "-", "_")); r != nil {
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "# %s\n\n%s", r.Code, r.Explain())
		return err
	}
	if near := spelling.Near(args[0], rule.Codes(), 3); near != nil {
		return fmt.Errorf("unknown rule code %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return fmt.Errorf("unknown rule code %q; %s", args[0], hint)
}

func completeCode(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var codes []cobra.Completion
	for _, r := range rule.All() {
		if len(args) == 0 && strings.HasPrefix(r.Code, strings.ToUpper(typed)) {
			codes = append(codes, cobra.CompletionWithDesc(r.Code, r.Summary))
		}
	}
	return codes, cobra.ShellCompDirectiveNoFileComp
}
