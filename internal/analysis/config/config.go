// Package config reads .proofmark.yaml.
package config

import (
	"maps"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/kind"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// FileName is the name of a config file.
const FileName = ".proofmark.yaml"

// FileNames are the names that are read. The first that a folder has wins.
var FileNames = []string{FileName, ".proofmark.yml"}

// Off is the level that disables a rule; the others are severities.
const Off = "off"

// Config is a project's settings. The zero value is the default. It is not changed once read.
type Config struct {
	Version      int                    `yaml:"version" doc:"The version of this file's format: 1."`
	Kinds        map[kind.Kind][]string `yaml:"kinds" keys:"kind" format:"glob" doc:"The documents of each kind, as globs relative to this file. The longest matching glob wins."`
	Exclude      []string               `yaml:"exclude" format:"glob" doc:"Files and folders that are not checked, as globs relative to this file."`
	Records      []string               `yaml:"records" format:"glob" doc:"Pages that tell how things were, as globs relative to this file. They get no drift and no fixes."`
	Living       []string               `yaml:"living" format:"glob" doc:"Pages that are kept up to date, though they look like records or like another's work, as globs relative to this file."`
	Rules        map[string]string      `yaml:"rules" keys:"rule code" values:"level" doc:"A level for each rule that should not have its default."`
	Identifiers  Identifiers            `yaml:"identifiers" doc:"Settings of IDENTIFIER_NOT_BACKTICKED."`
	SourceRoots  []string               `yaml:"source_roots" doc:"Further folders in which cited files are looked up, relative to this file."`
	Section      Section                `yaml:"section" doc:"Settings for COBOL section docs."`
	PR           PR                     `yaml:"pr" doc:"Settings for PR bodies."`
	Writeup      writeup.Settings       `yaml:"writeup" doc:"Settings for code-review write-ups and their page."`
	Requirements reqset.Settings        `yaml:"requirements" doc:"Settings for requirement sets."`

	// Path is the absolute path of the file, or "" for the default.
	Path string
	// Dir is the folder that globs and paths are relative to.
	Dir string
}

// Identifiers is the config's "identifiers" block.
type Identifiers struct {
	Allow []string `yaml:"allow" doc:"Words that need no backticks."`
}

// Section is the config's "section" block.
type Section struct {
	pipeline.Profile
	Headings pipeline.Headings `yaml:"headings" doc:"Names of the required headings in other languages."`
}

// LightStyle keeps, of the rules for PR bodies, only the errors and those that compare a body with its diff.
const LightStyle = "light"

// PR is the config's "pr" block.
type PR struct {
	Style     string   `yaml:"style" values:"style" doc:"full, the default, is the whole house style. light keeps only the errors and the accuracy rules."`
	Filler    []string `yaml:"filler" doc:"Further phrases for PR_FILLER."`
	Marketing []string `yaml:"marketing" doc:"Further phrases for PR_MARKETING."`
}

func format(ruleCodes []string) yamlfile.Format {
	vocabularies := map[string][]string{
		"kind":      kind.Names(kind.All),
		"rule code": ruleCodes,
		"style":     {"full", LightStyle},
		"level":     {Off, "info", "warn", "error"},
	}
	maps.Copy(vocabularies, reqset.Vocabularies)
	return yamlfile.Format{Version: 1, Vocabularies: vocabularies}
}

// Read reads the config at an absolute path. Its error is a [*textfile.Error], or joins one
// [*yamlfile.Error] per mistake.
func Read(path string, ruleCodes []string) (*Config, error) {
	config := &Config{Path: path, Dir: filepath.Dir(path)}
	if err := format(ruleCodes).Read(path, config); err != nil {
		return nil, err
	}
	config.spellAccents()
	return config, nil
}

// spellAccents makes words match however the config and a document store their accents.
func (c *Config) spellAccents() {
	h := &c.Section.Headings
	for _, names := range [][]string{h.Summary, h.Purpose, h.Sources, h.Incoming, h.InclusionGraph} {
		for i, name := range names {
			names[i] = norm.NFC.String(name) // as a heading's name is
		}
	}
	// A document's words are looked up as they stand.
	for _, word := range c.Identifiers.Allow {
		for _, spelt := range []string{norm.NFC.String(word), norm.NFD.String(word)} {
			if spelt != word {
				c.Identifiers.Allow = append(c.Identifiers.Allow, spelt)
			}
		}
	}
}

// Schema returns the config's JSON Schema.
func Schema(ruleCodes []string) ([]byte, error) {
	return format(ruleCodes).Schema("Proofmark config", Config{})
}
