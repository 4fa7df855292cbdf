package pipeline

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// The pipeline's settings files, relative to its root.
const (
	ProfileFile  = "config/templates/section-doc.profile.yaml"
	SettingsFile = "config/pipeline.yaml"
)

// ReadProfile reads a profile's flat keys, and ignores the others.
func ReadProfile(path string) (*Profile, error) {
	profile := &Profile{}
	if err := (yamlfile.Format{IgnoreUnknown: true}).Read(path, profile); err != nil {
		return nil, err
	}
	return profile, nil
}

// validate checks a profile read from JSON, as the YAML reader checks the others.
func (p *Profile) validate() error {
	if p == nil {
		return nil
	}
	t := DefaultThresholds.With(*p)
	if _, err := regexp.Compile(t.IdentifierRegex); err != nil {
		return fmt.Errorf("identifier_lock_regex: %w (the syntax is RE2, which has no look-around or back-references)", err)
	}
	if min(t.MinTotalWords, t.MinPurposeSentences, t.MinPurposeWords, t.MaxSummaryWords) < 0 {
		return errors.New("min_… and max_… must be 0 or more")
	}
	return nil
}

// Languages are language codes in lower case, without repeats. The first is the one that the others translate.
type Languages []string

var languageCode = lazy.Regexp(`^[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*$`)

// ParseLanguages tidies a list of codes.
func ParseLanguages(codes []string) (Languages, error) {
	var languages Languages
	for _, typed := range codes {
		code := strings.ToLower(strings.TrimSpace(typed))
		if !languageCode().MatchString(code) {
			return nil, fmt.Errorf("%q is not a language code such as en or pt-br", typed)
		}
		if !slices.Contains(languages, code) {
			languages = append(languages, code)
		}
	}
	if languages == nil {
		return nil, errors.New("the list of languages is empty")
	}
	return languages, nil
}

// ReadLanguages reads output.languages from the pipeline's settings. It returns nil when the key is absent.
func ReadLanguages(path string) (Languages, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	root, err := yamlfile.Parse(path, file.Text)
	if err != nil {
		return nil, err
	}
	_, output := yamlfile.Lookup(root, "output")
	key, list := yamlfile.Lookup(output, "languages")
	if key == nil {
		return nil, nil
	}
	var codes []string
	if list.Decode(&codes) != nil {
		return nil, &yamlfile.Error{Path: path, Line: key.Line, Message: "output.languages must be a list of language codes"}
	}
	languages, err := ParseLanguages(codes)
	if err != nil {
		return nil, &yamlfile.Error{Path: path, Line: key.Line, Message: "output.languages: " + err.Error()}
	}
	return languages, nil
}
