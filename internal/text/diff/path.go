package diff

import (
	"strconv"
	"strings"
)

// unquote undoes git's C-style quoting.
func unquote(name string) string {
	if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return strings.ToValidUTF8(unquoted, "\uFFFD")
	}
	return name
}

// headerPaths reads the "---" and "+++" lines, which may have a tab and a time after the name.
func headerPaths(before, after string) (oldPath, newPath string) {
	clean := func(text string) string {
		name, _, _ := strings.Cut(text, "\t")
		name = unquote(strings.TrimSpace(name))
		if name == "/dev/null" {
			return ""
		}
		return name
	}
	return withoutPrefixes(clean(before), clean(after))
}

// gitPaths reads "a/x b/y", where spaces in a name are not quoted.
func gitPaths(text string) (oldPath, newPath string) {
	split := strings.LastIndex(text, " b/")
	if middle := len(text) / 2; middle > 2 && text[middle] == ' ' && text[2:middle] == text[middle+3:] {
		split = middle
	} else if quoted, err := strconv.QuotedPrefix(text); err == nil {
		split = len(quoted)
	} else if at := strings.Index(text, ` "`); at >= 0 {
		split = at
	} else if split < 0 {
		split = strings.IndexByte(text, ' ')
	}
	if split < 0 || split >= len(text) {
		return text, text
	}
	return withoutPrefixes(unquote(text[:split]), unquote(text[split+1:]))
}

// withoutPrefixes drops a/ and b/, or the i/ and w/ of diff.mnemonicPrefix, but not a folder that both sides have.
func withoutPrefixes(before, after string) (oldPath, newPath string) {
	hasPrefix := func(name string) bool {
		return name == "" || len(name) > 2 && name[1] == '/' && strings.IndexByte("abciow", name[0]) >= 0
	}
	if !hasPrefix(before) || !hasPrefix(after) || before != "" && after != "" && before[0] == after[0] {
		return before, after
	}
	return before[min(len(before), 2):], after[min(len(after), 2):]
}
