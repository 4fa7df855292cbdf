package section

import (
	"path/filepath"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/claim"
	"github.com/proofmark/proofmark/internal/claim/evidence"
	"github.com/proofmark/proofmark/internal/kind/section/cobol"
	"github.com/proofmark/proofmark/internal/workspace/listing"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// Vocabulary is the COBOL that a document is about: its own source, the files that it cites, and their copybooks.
type Vocabulary struct {
	Files []*listing.File
	// Complete says that every one of them could be read, so a name that they lack does not exist.
	Complete bool

	index     *repo.Index
	replacing bool
}

// Words is nil unless the document is a section doc whose COBOL could be read.
var Words = rule.NewFact(func(q *rule.Inquiry) (*Vocabulary, error) {
	if q.Kind != Name || claim.Checker.Of(q) == nil {
		return nil, nil
	}
	return gatherVocabulary(claim.Checker.Of(q), claim.Citations.Of(q)), nil
})

func gatherVocabulary(c *evidence.Checker, verdicts []evidence.Verdict) *Vocabulary {
	words := &Vocabulary{Complete: true}
	add := func(file *listing.File) {
		if file == nil {
			words.Complete = false
		} else if file.IsCOBOL && !slices.Contains(words.Files, file) {
			words.Files = append(words.Files, file)
		}
	}
	read := func(path string) *listing.File {
		file, _ := c.Workspace.Read(path) // its citations say why not
		return file
	}
	if c.OwnSource != "" {
		add(read(c.Resolve(filepath.ToSlash(c.OwnSource))))
	}
	for _, v := range verdicts {
		if v.File != nil || v.IsExplicit() && v.Problem != evidence.Generated {
			add(v.File)
		}
	}
	if words.Files == nil {
		return nil
	}
	var err error
	words.index, err = c.Workspace.Index()
	if err != nil {
		words.Complete = false
		return words
	}
	for i := 0; i < len(words.Files); i++ {
		program := cobol.Of(words.Files[i])
		words.replacing = words.replacing || program.Replaces
		for _, member := range program.Copybooks {
			found := false
			for _, candidate := range c.Existing(slices.Concat(words.index.WithStem(member), words.index.WithSuffix(member))) {
				if file := read(candidate.Path); file != nil && file.IsCOBOL {
					found = true
					add(file)
				}
			}
			words.Complete = words.Complete && found
		}
	}
	return words
}

// Declares reports whether a name is that of a data item, file, paragraph or program in the sources.
func (v *Vocabulary) Declares(name string) bool {
	return v != nil && slices.ContainsFunc(v.Files, func(file *listing.File) bool { return cobol.Of(file).Declared[name] })
}

// Has reports whether a name occurs in the sources, could come from COPY REPLACING, or is a member's.
func (v *Vocabulary) Has(name string) bool {
	occurs := func(name string) bool {
		return slices.ContainsFunc(v.Files, func(file *listing.File) bool { return file.LinesWith(name) != nil })
	}
	if occurs(name) || v.index != nil && v.index.WithStem(name) != nil {
		return true
	}
	// A copybook's :TAG:-BALANCE leaves "-BALANCE" as a name of its own.
	for i := range len(name) {
		if v.replacing && name[i] == '-' && (occurs(name[i:]) || occurs(name[:i+1])) {
			return true
		}
	}
	return false
}

// Declarations returns every declared name.
func (v *Vocabulary) Declarations() []string {
	var names []string
	for _, file := range v.Files {
		for name := range cobol.Of(file).Declared {
			names = append(names, name)
		}
	}
	return names
}
