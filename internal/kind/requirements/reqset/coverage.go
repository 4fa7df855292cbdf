package reqset

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/memo"
)

// IsRequirement reports whether the item is a business or functional requirement.
func (i *Item) IsRequirement() bool { return i.Type == BRD && !i.IsNonFunctional() }

// NeedsStory reports whether the item is a requirement with no smaller ones inside it.
func (i *Item) NeedsStory() bool { return i.IsRequirement() && !i.HasParts }

// LinksTo reports whether the item is tied to one of a type.
func (i *Item) LinksTo(t Type) bool {
	return slices.ContainsFunc(i.Links, func(other *Item) bool { return other.Type == t })
}

// Counts are taken from the artifacts, never from what one of them claims.
type Counts struct {
	Requirements int `json:"requirements"` // the smallest: features, and BRDs that have none
	Stories      int `json:"stories"`
	UseCases     int `json:"use_cases"`
	Tests        int `json:"tests"`
	Endpoints    int `json:"endpoints"`
	Tables       int `json:"tables"`
}

func (s *Set) count() Counts {
	counts, endpoints := Counts{Tables: len(s.tables)}, map[string]bool{}
	for _, item := range s.items {
		switch {
		case item.NeedsStory():
			counts.Requirements++
		case item.Type == Story:
			counts.Stories++
		case item.Type == UseCase:
			counts.UseCases++
		case item.Type == Tests:
			counts.Tests++
		}
	}
	for key, operations := range s.operations {
		for _, operation := range operations {
			endpoints[key+operation.Path] = true
		}
	}
	counts.Endpoints = len(endpoints)
	return counts
}

// Share is how many of some links exist.
type Share struct {
	Traced int `json:"traced"`
	Total  int `json:"total"`
}

// Percent is 100 when there is nothing to trace.
func (s Share) Percent() float64 {
	if s.Total == 0 {
		return 100
	}
	return 100 * float64(s.Traced) / float64(s.Total)
}

func (s *Share) add(traced bool) {
	s.Total++
	if traced {
		s.Traced++
	}
}

// Coverage is traceability in both directions.
type Coverage struct {
	RequirementsWithStory  Share `json:"requirements_with_story"`
	StoriesWithTest        Share `json:"stories_with_test"`
	StoriesWithRequirement Share `json:"stories_with_requirement"`
	TestsWithStory         Share `json:"tests_with_story"`
}

// Percent is the lowest of the four shares, so that many traced tests cannot hide an untested story.
func (c Coverage) Percent() float64 {
	return min(c.RequirementsWithStory.Percent(), c.StoriesWithTest.Percent(), c.StoriesWithRequirement.Percent(), c.TestsWithStory.Percent())
}

// ExpectsTests reports whether the set has come far enough for a story without a test to be a fault.
func (s *Set) ExpectsTests() bool { return s.Has(Tests) || s.Has(Matrix) }

// CoverageWithout counts the given items, such as those whose source has drifted, as not traced.
func (s *Set) CoverageWithout(drifted map[*Item]bool) Coverage {
	var c Coverage
	for _, item := range s.items {
		switch sound := !drifted[item]; {
		case item.NeedsStory():
			c.RequirementsWithStory.add(sound && item.LinksTo(Story))
		case item.Type == Story:
			c.StoriesWithRequirement.add(sound && item.LinksTo(BRD))
			if s.ExpectsTests() {
				c.StoriesWithTest.add(item.LinksTo(Tests))
			}
		case item.Type == Tests:
			c.TestsWithStory.add(sound && item.LinksTo(Story))
		}
	}
	return c
}

// ItemAt returns the innermost item whose scope holds an offset of an artifact, or nil.
func (s *Set) ItemAt(a *Artifact, offset int) *Item {
	for _, definition := range slices.Backward(a.Definitions) {
		if definition.Scope.Contains(offset) && s.Owns(a, definition) {
			return s.items[definition.ID]
		}
	}
	return nil
}

// StoryParts says what a story has.
type StoryParts struct{ Role, Want, Benefit, Acceptance, ErrorCase bool }

// PartsOf looks for the parts of a story.
func (s *Set) PartsOf(story *Item) StoryParts {
	return memo.Get(&story.derived, func() StoryParts { return s.readParts(story) })
}

func (s *Set) readParts(story *Item) StoryParts {
	c, doc := s.Conventions, story.In.Doc
	text := fold(story.Scope.In(doc.Text))
	parts := StoryParts{Role: c.hasFolded("role", text), Want: c.hasFolded("want", text), Benefit: c.hasFolded("benefit", text), ErrorCase: c.hasFolded("error", text)}
	for _, heading := range doc.Headings {
		parts.Acceptance = parts.Acceptance || story.Scope.Covers(heading.Span) && c.Has("acceptance", heading.Title) && !source.IsBlank(heading.Body.In(doc.Text))
	}
	hasScenario := strings.Contains(text, "given ") && strings.Contains(text, "then ")
	parts.Acceptance = parts.Acceptance || hasScenario || strings.Contains(text, "acceptance criteria:") || c.hasAcceptanceLabel(story)
	return parts
}

// hasAcceptanceLabel looks for a bold "Acceptance criteria" with something after it.
func (c *Conventions) hasAcceptanceLabel(story *Item) bool {
	doc := story.In.Doc
	runs := doc.RunsIn(story.Scope)
	return slices.ContainsFunc(runs[:max(len(runs)-1, 0)], func(run markdown.Run) bool {
		return run.Context.Has(markdown.InStrong) && doc.Blocks[run.Block].Kind == markdown.Paragraph && c.Has("acceptance", run.In(doc.Text))
	})
}
