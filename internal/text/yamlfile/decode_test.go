package yamlfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type settings struct {
	Version int               `yaml:"version"`
	Globs   []string          `yaml:"globs" format:"glob"`
	Levels  map[string]string `yaml:"levels" values:"level"`
	Inner   struct {
		On    *bool  `yaml:"on"`
		Count int    `yaml:"count"`
		Regex string `yaml:"regex" format:"regex"`
	} `yaml:"inner"`
}

var testFormat = Format{Version: 1, Vocabularies: map[string][]string{"level": {"off", "warn"}}}

func TestSpellingsOfOneFile(t *testing.T) {
	want := settings{Globs: []string{"a/*.md"}, Levels: map[string]string{"x": "off"}}
	for _, text := range []string{
		"globs: [a/*.md]\nlevels: {x: off}",
		"---\r\nGlobs:\r\n- a\\*.md\r\n-\r\nLEVELS:\r\n  x: OFF\r\ninner:\r\n---\r\n",
		"globs:\r\u00a0\u00a0-\u00a0a/*.md\rlevels:\r  x: 'off' # why\r  y:\r",
		"<<: [{globs: [a/*.md]}, {globs: [b]}]\nlevels: &l {<<: [*l, {x: warn}], x: off}",
		`{"globs": ["a/*.md"], "levels": {"x": "off"}}`,
	} {
		var got settings
		if err := testFormat.Decode("f", text, &got); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ text, start, rest string }{
		{"glob: []\nlevels: {x: wran}", `f:1: unknown key "glob"; did you mean "globs"?`, `f:2: unknown level "wran"; did you mean "warn"?`},
		{"inner:\n  cuont: 1", "f:2: ", `"inner.cuont"; did you mean "count"?`},
		{"- a", "f:1: ", "the file must be a mapping"},
		{"globs: a", "f:1: ", "globs must be a list"},
		{"globs: &a [*a]", "f:1: ", "must be text, not a list"},
		{"inner: {count: -1}", "f:1: ", "whole number"},
		{"inner: {on: maybe}", "f:1: ", "true or false"},
		{"inner: {regex: '(?=a)'}", "f:1: ", "RE2"},
		{"globs: ['[a']", "f:1: ", "not a valid glob"},
		{"globs: ['!a']", "f:1: ", "cannot be negated"},
		{"globs:\n- !a.md\n", "f:2: ", "cannot be negated"},
		{"globs: [“a”]", "f:1: ", "curly quotes"},
		{"globs: []\nGlobs: []", "f:2: ", "already set on line 1"},
		{"new: 1\nVersion: 2", "f:2: ", "the newest is 1"},
		{"version: 1.1", "f:1: ", "the newest is 1"},
		{"version: 1\n---\nglobs: []", "f:3: ", "second YAML document"},
		{"version: 1\nglobs:\n  - a\n  - *.md\n  - b", "f:4: not valid YAML", "in quotes"},
		{"version: 1\nglobs:\n  - *a\n  - b", "f:3: not valid YAML", "in quotes"},
		{"version: 1\ninner:\n\tcount: 1\n", "f:3: not valid YAML", "not tabs"},
		{"version: 1\n\ninner:\n    count: 1\n  on: true\nglobs: []\n", "f:5: not valid YAML", ""},
		{"version: 1\nglobs: [a\n", "f:2: not valid YAML", ""},
	} {
		err := testFormat.Decode("f", c.text, new(settings))
		if err == nil || !strings.HasPrefix(err.Error(), c.start) || !strings.Contains(err.Error(), c.rest) {
			t.Errorf("%q gives %v, want %s…%s", c.text, err, c.start, c.rest)
		}
	}
}
