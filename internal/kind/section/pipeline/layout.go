// Package pipeline knows the files and conventions of the COBOL documentation pipeline.
package pipeline

import (
	"path/filepath"
	"strings"
)

// Location is a section doc's place in the pipeline: <Root>/docs/<Language>/<Source>/sections/<Stem>.md.
type Location struct {
	Root     string
	Language string
	Source   string // the source's file name, such as PAY01.CBL
	Stem     string
}

// Locate reports whether path is that of a section doc, and takes it apart.
func Locate(path string) (Location, bool) {
	if !strings.EqualFold(filepath.Base(filepath.Dir(path)), "sections") {
		return Location{}, false
	}
	var names [5]string // docs, language, source, sections, file
	for i := len(names) - 1; i >= 0; i-- {
		names[i], path = filepath.Base(path), filepath.Dir(path)
	}
	extension := filepath.Ext(names[4])
	if !strings.EqualFold(names[0], "docs") || !strings.EqualFold(extension, ".md") {
		return Location{}, false
	}
	return Location{Root: path, Language: names[1], Source: names[2], Stem: strings.TrimSuffix(names[4], extension)}, true
}

// Absolute turns a path from the root into an absolute one.
func (l Location) Absolute(name string) string {
	return filepath.Join(l.Root, filepath.FromSlash(name))
}

// DocumentPath is the section doc's path. It and the paths below are relative to the root.
func (l Location) DocumentPath() string {
	return "docs/" + l.Language + "/" + l.Source + "/sections/" + l.Stem + ".md"
}

// SharedDir holds what all languages of a source have in common.
func (l Location) SharedDir() string { return "docs/_shared/" + l.Source }

// BundlePath is where the document's bundle belongs.
func (l Location) BundlePath() string { return l.SharedDir() + "/_bundles/" + l.Stem + ".bundle.json" }

// DiagramPath is where its diagram belongs, unless the bundle says otherwise.
func (l Location) DiagramPath() string { return l.SharedDir() + "/diagrams/section-" + l.Stem + ".mmd" }
