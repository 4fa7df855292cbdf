// Package lazy has a regular expression that is compiled on first use. Compiling all of them at
// the start would take longer than checking a document, and most are for other kinds.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern has the methods of [regexp.Regexp] that this project uses.
type Pattern struct{ compiled func() *regexp.Regexp }

var all []*Pattern

// Regexp is a lazy [regexp.MustCompile]. Call it only to initialise package-level variables.
func Regexp(pattern string) *Pattern {
	p := &Pattern{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
	all = append(all, p)
	return p
}

// CompileAll compiles every pattern and returns their number, so that a bad one panics in a test.
func CompileAll() int {
	for _, p := range all {
		p.compiled()
	}
	return len(all)
}

func (p *Pattern) Match(text []byte) bool { return p.compiled().Match(text) }

func (p *Pattern) MatchString(text string) bool { return p.compiled().MatchString(text) }

func (p *Pattern) FindString(text string) string { return p.compiled().FindString(text) }

func (p *Pattern) FindStringIndex(text string) []int { return p.compiled().FindStringIndex(text) }

func (p *Pattern) FindStringSubmatch(text string) []string {
	return p.compiled().FindStringSubmatch(text)
}

func (p *Pattern) FindStringSubmatchIndex(text string) []int {
	return p.compiled().FindStringSubmatchIndex(text)
}

func (p *Pattern) FindSubmatch(text []byte) [][]byte { return p.compiled().FindSubmatch(text) }

func (p *Pattern) FindAllString(text string, n int) []string {
	return p.compiled().FindAllString(text, n)
}

func (p *Pattern) FindAllStringIndex(text string, n int) [][]int {
	return p.compiled().FindAllStringIndex(text, n)
}

func (p *Pattern) FindAllStringSubmatch(text string, n int) [][]string {
	return p.compiled().FindAllStringSubmatch(text, n)
}

func (p *Pattern) FindAllStringSubmatchIndex(text string, n int) [][]int {
	return p.compiled().FindAllStringSubmatchIndex(text, n)
}

func (p *Pattern) ReplaceAllString(text, with string) string {
	return p.compiled().ReplaceAllString(text, with)
}

func (p *Pattern) ReplaceAllStringFunc(text string, with func(string) string) string {
	return p.compiled().ReplaceAllStringFunc(text, with)
}
