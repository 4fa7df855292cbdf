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
	var names [5]string // docs, language, source, sections, file
	for i := len(names) - 1; i >= 0; i-- {
		names[i], path = filepath.Base(path), filepath.Dir(path)
	}
	extension := filepath.Ext(names[4])
	if !strings.EqualFold(names[0], "docs") || !strings.EqualFold(names[3], "sections") || !strings.EqualFold(extension, ".md") {
		return Location{}, false
	}
	return Location{Root: path, Language: names[1], Source: names[2], Stem: strings.TrimSuffix(names[4], extension)}, true
}
