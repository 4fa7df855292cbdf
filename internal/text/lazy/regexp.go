// Package lazy has a regular expression that is compiled on first use. Compiling all of them at
// the start would take longer than checking a document, and most are for other kinds.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns its regular expression.
type Pattern func() *regexp.Regexp

// All holds every pattern, so that a test can find a bad one.
var All []Pattern

// Regexp is a lazy [regexp.MustCompile]. Call it only to initialise package-level variables.
func Regexp(pattern string) Pattern {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	All = append(All, compiled)
	return compiled
}
