package main

import (
	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/internal/cli/signals"
)

func init() { cobra.OnInitialize(signals.Watch) }
