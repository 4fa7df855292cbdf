package autoreview

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/markdown"
)

// BenchmarkRun compares a whole run, with its records, to reading and parsing the same files one by one.
func BenchmarkRun(b *testing.B) {
	const criterion = "- **Given** a member with a `valid` card, **when** the desk opens the day's list, **then** the tool is shown with its shelf.\n"
	for _, count := range []int{100, 1000} {
		options := copyExample(b)
		story, tests := read(b, options.Target, firstStory)+strings.Repeat(criterion, 30), read(b, options.Target, "test-cases.md")
		for i := 4; i < count-4; i++ {
			id := fmt.Sprintf("US-%03d", i)
			write(b, filepath.Join(options.Target, "stories", id+".md"), strings.ReplaceAll(story, "US-001", id))
			tests += fmt.Sprintf("| TC-%03d | %s | Reserve the drill | It is reserved |\n", i, id)
		}
		write(b, filepath.Join(options.Target, "test-cases.md"), tests)
		top, _ := filepath.Glob(filepath.Join(options.Target, "*.md"))
		stories, _ := filepath.Glob(filepath.Join(options.Target, "stories", "*.md"))
		b.Run(fmt.Sprint("parse/", count), func(b *testing.B) {
			for b.Loop() {
				for _, path := range append(top, stories...) {
					if _, err := markdown.Parse(read(b, path)); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
		b.Run(fmt.Sprint("autoreview/", count), func(b *testing.B) {
			for b.Loop() {
				if result, err := Run(b.Context(), engine.New(kind.Catalog), options); err != nil || result.Verdict != Pass || result.Scope.Artifacts != count {
					b.Fatal(result, err)
				}
			}
		})
	}
}
