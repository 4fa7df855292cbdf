package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// The toy kind is a shopping list. Its fact reads a file, and its rule has a setting.

type toySettings struct {
	Stock string `yaml:"stock" doc:"The file that lists what is in stock."`
}

var toyBlock = &config.Block[toySettings]{Key: "shopping", Doc: "Settings for shopping lists."}

var stock = rule.NewFact(func(q *rule.Inquiry) ([]byte, error) {
	content, err := cache.Load(q.Files, q.Config.Resolve(toyBlock.Of(q.Config).Stock), os.ReadFile)
	if content == nil && err == nil {
		err = errors.New("there is no stock list")
	}
	return content, err
})

var shopping = rule.Kind{
	Name:     "shopping",
	Signs:    []rule.Sign{{Strength: rule.ByName, Test: func(q *rule.Inquiry) bool { return filepath.Base(q.Path) == "shopping.md" }}},
	Settings: toyBlock,
	Rules: []*rule.Rule{{Code: "IN_STOCK", Severity: rule.Warn, Requires: []rule.AnyFact{stock}, Run: func(pass *rule.Pass) {
		for _, word := range pass.Doc.Words() {
			if slices.Contains(strings.Fields(string(stock.Of(pass))), word.In(pass.Doc.Text)) {
				pass.Report(word.Span(), "There is some left.")
			}
		}
	}}},
}

func TestAKindIsAddedInOnePlace(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(".proofmark.yaml", "shopping:\n  stock: stock.txt\nrules:\n  IN_STOCK: error\n")
	catalog := rule.NewCatalog(kind.Catalog.Common, append(slices.Clone(kind.Catalog.Kinds), shopping)...)
	checker := engine.New(catalog)
	defer checker.Close()
	judge := func(name string) (result *engine.Result, found []string) {
		in, err := checker.Input(filepath.Join(dir, name), "Milk and eggs.[^1]\n", "", dir)
		if err != nil {
			t.Fatal(err)
		}
		result, err = checker.Judge(t.Context(), in)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range result.Findings {
			found = append(found, finding.Severity.String()+" "+finding.Rule.Code+" "+finding.In(in.Text))
		}
		return result, found
	}

	list, _ := judge("shopping.md")
	if reason := list.WhySkipped(catalog.Find("IN_STOCK")); list.Kind != "shopping" || reason != "there is no stock list" {
		t.Errorf("the kind is %q, and the rule was skipped because %q", list.Kind, reason)
	}
	other, _ := judge("notes.md")
	write("stock.txt", "eggs\n")
	checker.Cache.Apply(cache.Disk{})
	if !list.Reads.IsStale() || other.Reads.IsStale() {
		t.Errorf("the new file affects the list: %t, and the other page: %t", list.Reads.IsStale(), other.Reads.IsStale())
	}
	if _, found := judge("shopping.md"); !slices.Equal(found, []string{"error IN_STOCK eggs", "error FOOTNOTE_UNDEFINED [^1]"}) {
		t.Errorf("found %q", found)
	}
}
