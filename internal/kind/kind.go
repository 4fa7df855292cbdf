// Package kind lists the kinds of document. Each has a folder here, with its model, its rules and the work of its commands.
package kind

import (
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/general"
	"github.com/proofmark/proofmark/internal/kind/pr"
	"github.com/proofmark/proofmark/internal/kind/requirements"
	"github.com/proofmark/proofmark/internal/kind/section"
	writeups "github.com/proofmark/proofmark/internal/kind/writeup"
)

// Catalog is the built-in kinds and rules. To add a kind, add it here.
var Catalog = rule.NewCatalog(general.Common, section.Kind, pr.Kind, writeups.Kind, requirements.Kind, general.Kind)
