// Package cobol reads the few facts of a COBOL source that documents are checked against.
package cobol

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// Program is the outline of a program or copybook.
type Program struct {
	Declared  map[string]bool // data items, files, paragraphs, sections and the program's own name
	Copybooks []string        // without those that come with the system
	Replaces  bool            // has COPY … REPLACING, which makes names that appear in no file
}

// Of returns the outline of a file, which is worked out once.
func Of(file *listing.File) *Program { return listing.Derive(file, outline) }

func outline(file *listing.File) *Program {
	program := &Program{Declared: map[string]bool{}}
	previous := ""
	for i, line := range file.Code() {
		if file.Indentation(i+1) < 0 {
			continue
		}
		words := wordsOutsideLiterals(strings.ToUpper(line))
		for position, word := range words {
			name := strings.Trim(word, `.'"`)
			isLevel := position == 1 && len(previous) <= 2 && strings.Trim(previous, "0123456789") == ""
			isLabel := position == 0 && (len(words) == 1 && strings.HasSuffix(word, ".") && file.Indentation(i+1) < 11 ||
				len(words) == 2 && words[1] == "SECTION.")
			switch {
			case name == "" || name == "FILLER":
			case previous == "COPY" || previous == "INCLUDE":
				if !IsSystemName(name) && !slices.Contains(program.Copybooks, name) {
					program.Copybooks = append(program.Copybooks, name)
				}
			case name == "REPLACING" || name == "REPLACE":
				program.Replaces = true
			case isLevel || isLabel || slices.Contains([]string{"FD", "SD", "PROGRAM-ID."}, previous):
				if !IsReserved(name) {
					program.Declared[name] = true
				}
			}
			previous = word
		}
	}
	return program
}

// wordsOutsideLiterals splits a line into words. It keeps only a literal's first word, which may name a copybook.
func wordsOutsideLiterals(line string) []string {
	var words []string
	var quote byte
	for word := range strings.FieldsSeq(line) {
		if quote == 0 {
			if strings.HasPrefix(word, "*>") {
				break
			}
			words = append(words, word)
		}
		for i := range len(word) {
			if c := word[i]; c == quote {
				quote = 0
			} else if quote == 0 && (c == '\'' || c == '"') {
				quote = c
			}
		}
	}
	return words
}

// IsSystemName reports whether a name or copybook comes with CICS, Db2, MQ or the compiler.
func IsSystemName(name string) bool {
	return slices.ContainsFunc([]string{"DFH", "EIB", "SQL", "CMQ", "MQ", "CEE"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

var reserved = strings.Fields(`WORKING-STORAGE LOCAL-STORAGE PROGRAM-ID FILE-CONTROL I-O I-O-CONTROL INPUT-OUTPUT SPECIAL-NAMES
	SOURCE-COMPUTER OBJECT-COMPUTER DATE-WRITTEN DATE-COMPILED DECIMAL-POINT HIGH-VALUE HIGH-VALUES LOW-VALUE LOW-VALUES
	RETURN-CODE SORT-RETURN PACKED-DECIMAL CURRENT-DATE WHEN-COMPILED UPPER-CASE LOWER-CASE NUMVAL-C INTEGER-OF-DATE
	DATE-OF-INTEGER INTEGER-OF-DAY DAY-OF-INTEGER DAY-OF-WEEK LINAGE-COUNTER LINE-COUNTER PAGE-COUNTER FILE-STATUS
	ALPHABETIC-LOWER ALPHABETIC-UPPER NUMERIC-EDITED ALPHANUMERIC-EDITED PROCEDURE-POINTER FUNCTION-POINTER EXIT GOBACK CONTINUE`)

// IsReserved reports whether a hyphenated word belongs to the language.
func IsReserved(name string) bool {
	prefix, rest, _ := strings.Cut(name, "-")
	switch prefix {
	case "END":
		return !strings.Contains(rest, "-")
	case "COMP", "COMPUTATIONAL":
		return len(rest) == 1
	}
	return slices.Contains(reserved, name)
}
