package sidecar

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/section"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
)

// Review is the verdict on one document. The order of its fields is part of the format.
type Review struct {
	Version string `json:"review_version"`
	Subject
	Thresholds pipeline.Thresholds `json:"thresholds"`
	OK         bool                `json:"ok"`
	Findings   []Finding           `json:"findings"`
	Counters   section.Counters    `json:"counters"`
	Semantic   json.RawMessage     `json:"semantic_findings,omitempty"`
}

// Subject says what was reviewed. Its paths are from the pipeline's root.
type Subject struct {
	Document    string   `json:"section_doc"`
	DocumentSHA string   `json:"section_doc_sha"`
	Source      Optional `json:"source_path"`
	ChunkID     Optional `json:"chunk_id"`
	Language    string   `json:"language"`
	Profile     Optional `json:"profile_path"`
}

// Optional is text that is written as null when empty.
type Optional string

// MarshalJSON implements [json.Marshaler].
func (o Optional) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return jsonfile.Encode(string(o), "  ")
}

// Finding is one mistake. Its line counts from 1.
type Finding struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Section  string `json:"section"`
	Line     int    `json:"line"`
	Message  string `json:"message"`

	rank rule.Severity
}

// Is reports whether the finding has the given severity.
func (f Finding) Is(severity rule.Severity) bool { return f.rank == severity }

// NewReview records a check.
func NewReview(subject Subject, result *engine.Result) *Review {
	findings, mapper := make([]Finding, 0, len(result.Findings)), result.Doc.Mapper()
	for _, found := range result.Findings {
		if found.Rule.ByReviewer {
			continue
		}
		findings = append(findings, Finding{found.Rule.Code, found.Severity.String(), found.Section, mapper.LineOf(found.Start) + 1, found.Message, found.Severity})
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), a.Line-b.Line, strings.Compare(a.Code, b.Code))
	})
	review := &Review{Version: Version, Subject: subject, Thresholds: section.Pipeline.Of(result).Thresholds, Findings: findings, Counters: section.Count(result.Subject)}
	review.OK = review.Count(rule.Error) == 0
	return review
}

// Count returns how many findings have the given severity.
func (r *Review) Count(severity rule.Severity) (n int) {
	for _, finding := range r.Findings {
		if finding.Is(severity) {
			n++
		}
	}
	return n
}

// KeepSemantic takes over what a model added to the old sidecar, if that was about the same text.
// Its error says why that was there and could not be read.
func (r *Review) KeepSemantic(file File) error {
	if file.old == nil || !strings.Contains(file.old.Text, `"semantic_findings"`) {
		return nil
	}
	var old struct {
		SHA      string          `json:"section_doc_sha"`
		Semantic json.RawMessage `json:"semantic_findings"`
	}
	if err := jsonfile.Decode(file.Path, file.old.Text, &old); err != nil {
		return errors.Unwrap(err)
	}
	if strings.EqualFold(old.SHA, r.DocumentSHA) {
		r.Semantic = old.Semantic
	}
	return nil
}
