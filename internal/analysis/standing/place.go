// Package standing tells whether a page is kept up to date, is a record of how things were,
// or is not its owner's to edit.
package standing

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/spelling"
)

// place is a page's path, in lower case.
type place struct {
	folders []string
	stem    string // the file's name without its extension
}

// placeOf takes a path with forward slashes. It must start inside the project, since the names of the
// folders above say nothing about the page.
func placeOf(file string) place {
	parts := strings.Split(strings.ToLower(file), "/")
	name := parts[len(parts)-1]
	return place{parts[:len(parts)-1], strings.TrimSuffix(name, path.Ext(name))}
}

// firstFolder returns the index of the outermost folder with one of the names, or -1.
func (p place) firstFolder(names map[string]bool) int {
	return slices.IndexFunc(p.folders, func(folder string) bool { return names[folder] })
}

// nearestFolders returns up to count folders, from the page's own outwards.
func (p place) nearestFolders(count int) []string { return p.folders[max(len(p.folders)-count, 0):] }

// codeFolders hold a program's parts or an API's resources. Their subfolders are named after a subject,
// so there "blog", "archives" or "vendors" says nothing about the page.
var codeFolders = spelling.Set(`api app apps cmd components crates features internal lib libs modules packages pkg reference resources
	services src`)

// isSubject reports whether the folder with an index is named after a part of the program.
func (p place) isSubject(folder int) bool { return folder > 0 && codeFolders[p.folders[folder-1]] }

// findFolder returns the index of the outermost folder that matches and is not a subject, or -1.
func (p place) findFolder(pattern lazy.Pattern) int {
	for i, folder := range p.folders {
		if pattern().MatchString(folder) && !p.isSubject(i) {
			return i
		}
	}
	return -1
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

// manualFolders hold a site's pages, where a folder such as "fixtures" or "vendor" is a topic.
var manualFolders = spelling.Set("doc docs documentation content guide guides manual website wiki")
