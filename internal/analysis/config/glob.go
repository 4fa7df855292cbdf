package config

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Excludes reports whether the file or folder at an absolute path is left unchecked.
func (c *Config) Excludes(path string) bool { return c.longestMatch(c.Exclude, path) > 0 }

// IsRecord reports whether the config lists an absolute path under "records".
func (c *Config) IsRecord(path string) bool { return c.longestMatch(c.Records, path) > 0 }

// IsLiving reports whether the config lists an absolute path under "living".
func (c *Config) IsLiving(path string) bool { return c.longestMatch(c.Living, path) > 0 }

// KindOf returns the kind that the config gives to an absolute path, or "".
func (c *Config) KindOf(path string) string {
	var best string
	longest := 0
	for _, candidate := range c.kinds {
		if length := c.longestMatch(c.Kinds[candidate], path); length > longest {
			best, longest = candidate, length
		}
	}
	return best
}

// longestMatch reads globs as .gitignore does: one without a slash matches at any depth, and one
// that matches a folder matches all that is in it.
func (c *Config) longestMatch(globs []string, path string) int {
	if len(globs) == 0 {
		return 0
	}
	relative, err := filepath.Rel(c.Dir, path)
	if err != nil || !filepath.IsLocal(relative) || relative == "." {
		return 0
	}
	// macOS may store a name's accents decomposed.
	relative = norm.NFC.String(filepath.ToSlash(relative))
	longest := 0
	for _, glob := range globs {
		pattern := norm.NFC.String(strings.TrimSuffix(glob, "/"))
		if pattern == "." {
			pattern = "*"
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		if doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**/*", relative) {
			longest = max(longest, len(glob))
		}
	}
	return longest
}

// Resolve returns the absolute form of a path that the config holds.
func (c *Config) Resolve(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}
