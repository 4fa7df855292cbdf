package markdown

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsDocument reports whether a file is Markdown, by its name.
func IsDocument(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc"}, strings.ToLower(filepath.Ext(name)))
}
