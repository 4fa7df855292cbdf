package pipeline

import "github.com/proofmark/proofmark/internal/claim/identifier"

// Thresholds are the limits that a section doc is held to.
type Thresholds struct {
	MinTotalWords       int    `json:"min_total_words"`
	MinPurposeSentences int    `json:"min_purpose_sentences"`
	MinPurposeWords     int    `json:"min_purpose_words"`
	MaxSummaryWords     int    `json:"max_tldr_words"`
	IdentifierRegex     string `json:"identifier_lock_regex"`
	RequireCitations    bool   `json:"require_citations"`
}

// DefaultThresholds apply where no profile or config sets a key.
var DefaultThresholds = Thresholds{
	MinTotalWords:       1500,
	MinPurposeSentences: 4,
	MinPurposeWords:     80,
	MaxSummaryWords:     30,
	IdentifierRegex:     identifier.COBOLPattern,
	RequireCitations:    true,
}

// Profile sets some thresholds. A nil field is one that it leaves alone.
type Profile struct {
	MinTotalWords       *int    `json:"min_total_words" yaml:"min_total_words" doc:"Fewest words in a section doc. Default 1500."`
	MinPurposeSentences *int    `json:"min_purpose_sentences" yaml:"min_purpose_sentences" doc:"Fewest sentences under Purpose. Default 4."`
	MinPurposeWords     *int    `json:"min_purpose_words" yaml:"min_purpose_words" doc:"Fewest words under Purpose. Default 80."`
	MaxSummaryWords     *int    `json:"max_tldr_words" yaml:"max_tldr_words" doc:"Most words under Summary. Default 30."`
	IdentifierRegex     *string `json:"identifier_lock_regex" yaml:"identifier_lock_regex" format:"regex" doc:"A whole word of prose that matches this must be in backticks. Empty matches nothing."`
	RequireCitations    *bool   `json:"require_citations" yaml:"require_citations" doc:"Whether [^src-N] footnotes and a Sources heading are required. Default true."`
}

// With returns the thresholds with the profile's keys laid over them.
func (t Thresholds) With(profile Profile) Thresholds {
	override(&t.MinTotalWords, profile.MinTotalWords)
	override(&t.MinPurposeSentences, profile.MinPurposeSentences)
	override(&t.MinPurposeWords, profile.MinPurposeWords)
	override(&t.MaxSummaryWords, profile.MaxSummaryWords)
	override(&t.IdentifierRegex, profile.IdentifierRegex)
	override(&t.RequireCitations, profile.RequireCitations)
	return t
}

func override[T any](target, value *T) {
	if value != nil {
		*target = *value
	}
}
