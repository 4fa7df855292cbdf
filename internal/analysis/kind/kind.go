// Package kind names the kinds of document and tells them apart.
package kind

import (
	"fmt"
	"strings"
)

// Kind selects the rules for a document.
type Kind string

// The kinds of document.
const (
	Section      Kind = "section"
	PR           Kind = "pr"
	Writeup      Kind = "writeup"
	Requirements Kind = "requirements"
	General      Kind = "general"
)

// All lists every kind.
var All = []Kind{Section, PR, Writeup, Requirements, General}

// Names returns the names of the given kinds.
func Names(kinds []Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return names
}

// Parse reads a kind's name in any letter case.
func Parse(name string) (Kind, error) {
	for _, kind := range All {
		if strings.EqualFold(name, string(kind)) {
			return kind, nil
		}
	}
	return "", fmt.Errorf("unknown kind %q; the kinds are %s", name, strings.Join(Names(All), ", "))
}
