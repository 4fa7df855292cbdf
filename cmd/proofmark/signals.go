package main

import (
	"github.com/spf13/cobra"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/signals"
)

func init() { cobra.OnInitialize(signals.Watch) }
