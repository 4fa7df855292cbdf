package customrule

import (
	"math"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// requiredLiterals returns texts in lower-case ASCII, of which every match of a pattern holds one, or nil
// if there are none such. Searching for them is about a hundred times as fast as running the pattern.
func requiredLiterals(pattern string) []string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	return literalsOf(tree.Simplify())
}

const mostLiterals = 32

func literalsOf(node *syntax.Regexp) []string {
	switch node.Op {
	case syntax.OpLiteral:
		// The haystack is lowered in ASCII alone, so only the longest ASCII stretch can be looked for.
		pieces := strings.FieldsFunc(string(node.Rune), func(r rune) bool { return r >= utf8.RuneSelf })
		if len(pieces) > 0 {
			return []string{strings.ToLower(slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) }))}
		}
	case syntax.OpCharClass:
		var members []string
		for bounds := range slices.Chunk(node.Rune, 2) {
			if bounds[1] >= utf8.RuneSelf || len(members)+int(bounds[1]-bounds[0]) >= len("0123456789") {
				return nil
			}
			for r := bounds[0]; r <= bounds[1]; r++ {
				members = append(members, strings.ToLower(string(r)))
			}
		}
		return members
	case syntax.OpCapture, syntax.OpPlus:
		return literalsOf(node.Sub[0])
	case syntax.OpConcat:
		var best []string
		for _, part := range node.Sub {
			if literals := literalsOf(part); rarity(literals) > rarity(best) {
				best = literals
			}
		}
		return best
	case syntax.OpAlternate:
		var all []string
		for _, choice := range node.Sub {
			literals := literalsOf(choice)
			all = append(all, literals...)
			if literals == nil || len(all) > mostLiterals {
				return nil
			}
		}
		return all
	}
	return nil
}

// rarity ranks sets of literals by their shortest, spaces aside.
func rarity(literals []string) int {
	if literals == nil {
		return 0
	}
	shortest := math.MaxInt32
	for _, literal := range literals {
		shortest = min(shortest, len(strings.TrimSpace(literal)))
	}
	return 1 + shortest*mostLiterals + mostLiterals - len(literals)
}
