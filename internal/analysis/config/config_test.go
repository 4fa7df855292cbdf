package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExcludes(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"vendor", "a/vendor/b/c.md", true},
		{"vendor/", "vendor", true},
		{"vendor", "vendored.md", false},
		{"*.gen.md", "a/b.gen.md", true},
		{"/a.md", "a.md", true},
		{"/a.md", "b/a.md", false},
		{"./a.md", "b/a.md", false},
		{"docs/*.md", "docs/a/b.md", false},
		{"docs/**", "docs/a/b.md", true},
		{"docs/*.{md,txt}", "docs/b.txt", true},
		{"caf\u00e9", "cafe\u0301/a.md", true},
		{".", "a/b.md", true},
		{"*.md", "../a.md", false},
	} {
		config := Config{Dir: dir, Keys: Keys{Exclude: []string{c.glob}}}
		if got := config.Excludes(filepath.Join(dir, c.path)); got != c.want {
			t.Errorf("%q on %q is %t", c.glob, c.path, got)
		}
	}
}

func TestLongestGlobGivesTheKind(t *testing.T) {
	config := Config{Dir: t.TempDir(), kinds: []string{"section", "general"}, Keys: Keys{Kinds: map[string][]string{"section": {"docs"}, "general": {"docs/README.md"}}}}
	for path, want := range map[string]string{"docs/a.md": "section", "docs/README.md": "general", "a.md": ""} {
		if got := config.KindOf(filepath.Join(config.Dir, path)); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestAllow(t *testing.T) {
	const absent, refused = "(absent)", "(refused)"
	for before, want := range map[string]string{
		absent:                                   "version: 1\nidentifiers:\n  allow:\n    - \"W\"\n",
		"version: 1 # why":                       "version: 1 # why\nidentifiers:\n  allow:\n    - \"W\"\n",
		"\uFEFFidentifiers:\r\nrules:\r\n":       "\uFEFFidentifiers:\r\n  allow:\r\n    - \"W\"\r\nrules:\r\n",
		"identifiers:\n  allow: # why\n":         "identifiers:\n  allow: # why\n    - \"W\"\n",
		"Identifiers:\n  allow:\n  - A # why\n":  "Identifiers:\n  allow:\n  - A # why\n  - \"W\"\n",
		"identifiers: {allow: []}":               `identifiers: {allow: ["W"]}`,
		"identifiers:\n  allow: [é]\n":           "identifiers:\n  allow: [\"W\", é]\n",
		"identifiers:\n  allow: [W]\n":           "identifiers:\n  allow: [W]\n",
		"identifiers:\n  allow:\n  - A\n    B\n": refused,
		"identifiers: 3\n":                       refused,
		"a: [\n":                                 refused,
	} {
		path := filepath.Join(t.TempDir(), FileName)
		if before != absent {
			if err := os.WriteFile(path, []byte(before), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		err := Allow(path, "W")
		if (err != nil) != (want == refused) {
			t.Errorf("%q: the error is %v", before, err)
		}
		if want == refused {
			want = before
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}
