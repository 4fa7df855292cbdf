// Package customrule runs the rules that a team writes itself, in YAML.
package customrule

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// Dir holds a project's rule files, from its root.
const Dir = ".proofmark/rules"

// The states of a rule. Only an active one runs.
const (
	Proposed = "proposed"
	Active   = "active"
)

// Definition is a rule file.
type Definition struct {
	Version   int      `yaml:"version" doc:"The version of this file's format: 1."`
	Code      string   `yaml:"code" doc:"The rule's code, in capitals, digits and underscores."`
	Status    string   `yaml:"status" values:"status" doc:"Only an active rule runs."`
	Title     string   `yaml:"title" doc:"What is wrong, in one line."`
	Namespace string   `yaml:"namespace,omitempty" values:"namespace" doc:"What the rule is about."`
	Severity  string   `yaml:"severity" values:"severity" doc:"Default: warn."`
	Precision string   `yaml:"precision,omitempty" values:"precision" doc:"How rarely it is expected to be wrong."`
	Kinds     []string `yaml:"kinds,omitempty" values:"kind" doc:"The kinds of document that it runs on. Default: all."`
	Where     string   `yaml:"where,omitempty" values:"place" doc:"What a regex detector reads. Default: prose."`
	Section   string   `yaml:"section,omitempty" doc:"Look only under headings with this name."`
	Detector  Detector `yaml:"detector" doc:"How mistakes are found."`
	Message   string   `yaml:"message" doc:"What a finding says."`

	Replacement *string `yaml:"replacement,omitempty" doc:"A quick fix for a regex detector's match. $1 is its first group."`
	Fix         string  `yaml:"fix,omitempty" doc:"How to put it right, in words."`
	Explanation string  `yaml:"explanation,omitempty" doc:"Why it matters."`
	ExampleBad  string  `yaml:"example_bad" doc:"A document on which the rule fires."`
	ExampleGood string  `yaml:"example_good" doc:"The same, put right."`
}

// Detector says how a rule finds its mistakes.
type Detector struct {
	Kind    string `json:"kind" yaml:"kind" values:"detector" doc:"regex reads text, doctree finds a kind of node, html reads the rendered page."`
	Pattern string `json:"pattern,omitempty" yaml:"pattern,omitempty" format:"regex" doc:"For doctree, optional: what the node's Markdown must match."`
	Node    string `json:"node,omitempty" yaml:"node,omitempty" values:"node" doc:"For doctree: the kind of node."`
}

// Format describes the rule files of an engine with a catalog.
func Format(catalog *rule.Catalog) yamlfile.Format {
	vocabularies := maps.Clone(Vocabularies)
	vocabularies["kind"] = catalog.Names()
	return yamlfile.Format{Version: Version, Vocabularies: vocabularies}
}

// Version is that of the files' format.
const Version = 1

// Vocabularies are the words of a rule file, and of a reviewer's proposals too.
var Vocabularies = map[string][]string{
	"status":    {Proposed, Active},
	"namespace": {"rendering", "source", "semantics", "coverage"},
	"severity":  {"error", "warn", "info"},
	"precision": {"very-high", "high", "medium", "low"},
	"place":     {"prose", "headings", "code"},
	"detector":  {"regex", "doctree", "html"},
	"node":      nodeNames(),
}

// Validate says what a detector lacks.
func (d *Detector) Validate() error {
	switch {
	case d.Kind == "":
		return errors.New("needs a kind: regex, doctree or html")
	case d.Kind == "doctree" && d.Node == "":
		return errors.New("needs a node")
	case d.Kind != "doctree" && d.Pattern == "":
		return errors.New("needs a pattern")
	}
	return nil
}

var validCode = lazy.Regexp(`^[A-Z][A-Z0-9_]{2,63}$`)

// Parse reads the text of a rule file. Its errors name the line.
func Parse(path, text string, catalog *rule.Catalog) (*Definition, error) {
	d := &Definition{}
	if err := Format(catalog).Decode(path, text, d); err != nil {
		return nil, err
	}
	fail := func(key, message string) (*Definition, error) {
		root, _ := yamlfile.Parse(path, text) // it was read once already
		line := 1
		if node, _ := yamlfile.Lookup(root, key); node != nil {
			line = node.Line
		}
		return nil, &yamlfile.Error{Path: path, Line: line, Message: key + " " + message}
	}
	for _, required := range [][2]string{{"code", d.Code}, {"status", d.Status}, {"message", d.Message}, {"detector", d.Detector.Kind}} {
		if required[1] == "" {
			return fail(required[0], "is missing")
		}
	}
	d.Code = strings.ToUpper(d.Code)
	switch {
	case !validCode().MatchString(d.Code):
		return fail("code", "must be 3 to 64 capitals, digits and underscores")
	case d.Replacement != nil && d.Detector.Kind != "regex":
		return fail("replacement", "needs a regex detector")
	}
	return d, nil
}

// Compile makes a rule of a definition that [Parse] accepted, whatever its status.
func (d *Definition) Compile() *rule.Rule {
	r := &rule.Rule{
		Code: d.Code, Summary: cmp.Or(d.Title, d.Message), Doc: strings.TrimSpace(d.Explanation + "\n\n" + d.Fix), Bad: d.ExampleBad, Good: d.ExampleGood,
		Group: rule.MarkdownGroup,
	}
	r.Severity = rule.SeverityNamed(cmp.Or(d.Severity, "warn"))
	if len(d.Kinds) > 0 {
		r.Kinds = d.Kinds
	}
	m := &matcher{Definition: d, message: strings.Join(strings.Fields(d.Message), " ")}
	if pattern := d.Detector.Pattern; pattern != "" {
		// Composing can spoil a pattern, where a mark follows an escape or bounds a range.
		if composed := norm.NFC.String(pattern); composed != pattern {
			if _, err := regexp.Compile(composed); err == nil {
				pattern = composed
			}
		}
		m.pattern, m.literals = regexp.MustCompile("(?m)"+pattern), requiredLiterals(pattern)
	}
	r.Run = map[string]func(*rule.Pass){"regex": m.matchText, "doctree": m.matchNodes, "html": m.matchPage}[d.Detector.Kind]
	return r
}
