package evidence

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/record"
	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/spelling"
	"github.com/proofmark/proofmark/internal/workspace/cache"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// Checker checks the citations of one document. It belongs to one goroutine.
type Checker struct {
	Workspace *repo.Workspace
	Doc       *markdown.Document
	Path      string   // the document's; "" for a buffer with no file
	Bases     []string // folders that paths may start from, beside those of the workspace
	OwnSource string   // what [FILE:L1] means
	// OriginalsOnly forbids citing the pipeline's own products.
	OriginalsOnly bool
	// Past is set for a record.
	Past *record.Past

	// Notices say which citations were not checked, and Skipped what could not be done in this workspace at all.
	Notices, Skipped []string

	resolved  map[string]resolution
	history   *history
	mentioned map[string][]string
	flat      flatText // of Doc
}

// Check returns a verdict for each citation, in order.
func (c *Checker) Check(citations []citation.Citation) []Verdict {
	verdicts := make([]Verdict, len(citations))
	inTemplate := isTemplate(c.Path)
	for i, cited := range citations {
		v := &verdicts[i]
		v.Citation = cited
		if v.Path == "" {
			v.Path = filepath.ToSlash(c.OwnSource)
		}
		v.Name = v.Path
		switch {
		case v.Path == "", inTemplate && !v.IsExplicit(): // a template's citations are examples
		case c.OriginalsOnly && isGenerated(v.Path):
			v.Problem = Generated
		case v.Form == citation.Permalink:
			c.checkPermalink(v)
		case c.Past != nil && c.checkAsWritten(v):
		default:
			c.checkLocal(v)
			v.Certain = v.Certain && (!v.HasLooseEnds || !v.HasDrifted())
		}
	}
	c.findOffTarget(verdicts)
	c.doubtLookalikes(verdicts)
	return verdicts
}

// isTemplate recognises a file like SECTION_TEMPLATE.md.
func isTemplate(file string) bool {
	name := filepath.Base(file)
	return path.Ext(name) != "" && endsWithPart(strings.TrimSuffix(name, path.Ext(name)), "template", "_.-")
}

func isGenerated(name string) bool {
	return slices.ContainsFunc([]string{"facts.json", "chunk-manifest.json", "bundle.json", "bundle.md", "chunks/index.json"},
		func(product string) bool { return endsWithPart(name, product, "/.") })
}

// endsWithPart reports whether name, in any letter case, is part, or ends with a separator and part.
func endsWithPart(name, part, separators string) bool {
	start := len(name) - len(part)
	return start >= 0 && strings.EqualFold(name[start:], part) && (start == 0 || strings.IndexByte(separators, name[start-1]) >= 0)
}

func (c *Checker) checkLocal(v *Verdict) {
	found := c.resolve(v)
	switch {
	case found.unknown:
		v.Unresolved = true
		return
	case len(found.candidates) > 0:
		c.ambiguous(v, found.candidates)
		return
	case found.Path == "":
		c.missing(v, found)
		return
	}
	if !c.open(v, found.Path) {
		return
	}
	c.checkContent(v, found.Path, found.base)
	switch {
	case v.Problem == RangeInvalid && !v.HasDrifted():
		c.blameTheName(v)
	case !found.Exact && v.PathAt.Len() > 0:
		c.redirect(v, WrongCase, found.Path, found.base)
	}
}

// open reports whether the file could be read.
func (c *Checker) open(v *Verdict, file string) bool {
	var err error
	v.Name = c.Workspace.Relative(file)
	v.File, err = c.Workspace.Read(file)
	if err != nil && (v.Ranges != nil || v.Symbol != "") {
		c.notice(v, fmt.Sprintf("%s %v", v.Name, err))
	}
	v.Unresolved = err != nil
	return err == nil
}

// checkContent checks the lines or symbol against the open file, which was at former when they were cited.
func (c *Checker) checkContent(v *Verdict, former, base string) {
	if v.Ranges != nil && c.Past == nil {
		c.checkDrift(v, former, base)
	}
	v.judgeContent()
}

// judgeContent holds the lines or the symbol against File.
func (v *Verdict) judgeContent() {
	if v.Symbol != "" {
		checkSymbol(v)
	} else if _, bad := v.BadRange(); bad {
		v.Problem = RangeInvalid
	}
}

func checkSymbol(v *Verdict) {
	for _, part := range v.File.SplitNames(v.Symbol) {
		if v.File.LinesWith(part) != nil {
			continue
		}
		v.Problem = SymbolMissing
		for _, near := range spelling.Near(part, v.File.Names(), 3) {
			v.Remedies = append(v.Remedies, Remedy{Target: citation.Target{Symbol: v.File.Rename(v.Symbol, part, near)}})
		}
		return
	}
}

// blameTheName turns an impossible range into an ambiguous name, when a namesake elsewhere has those lines.
func (c *Checker) blameTheName(v *Verdict) {
	if v.Form == citation.Link || v.Form == citation.Member || v.Path != path.Base(v.Path) {
		return
	}
	index, err := c.Workspace.Index()
	if err != nil {
		v.Problem = None
		return
	}
	namesakes := c.Existing(index.WithSuffix(v.Path))
	if slices.ContainsFunc(namesakes, func(namesake repo.Found) bool {
		other := Verdict{Citation: v.Citation}
		other.File, err = c.Workspace.Read(namesake.Path)
		if err != nil {
			return false
		}
		_, bad := other.BadRange()
		return !bad
	}) {
		v.File, v.Name = nil, v.Path
		c.ambiguous(v, namesakes)
	}
}

func (c *Checker) ambiguous(v *Verdict, candidates []repo.Found) {
	if v.PathAt.Len() == 0 {
		return
	}
	v.Problem = Ambiguous
	for _, candidate := range candidates {
		name := c.Workspace.Relative(candidate.Path)
		remedy := Remedy{citation.Target{Path: name}, name}
		if name == v.Path {
			remedy.Path = "/" + name
		}
		v.Remedies = append(v.Remedies, remedy)
	}
}

func (c *Checker) notice(v *Verdict, reason string) {
	line := c.Doc.Mapper().LineOf(v.Start) + 1
	const most = 20
	if len(c.Notices) < most {
		c.Notices = append(c.Notices, fmt.Sprintf("line %d: the citation was not checked: %s", line, reason))
	}
}

// skip records why history is not to be had.
func (c *Checker) skip(err error) {
	if errors.Is(err, cache.ErrPending) {
		return
	}
	message := "moved and changed citations, renames and permalinks were not checked: " + err.Error()
	if errors.Is(err, repo.ErrShallow) {
		message = "citations older than the clone's history were not checked for moves and changes: " + err.Error()
	}
	if errors.Is(err, errLacksNamedCommit) || errors.Is(err, errSquashed) {
		message = "some citations in records were not checked: " + err.Error()
	}
	if !slices.Contains(c.Skipped, message) {
		c.Skipped = append(c.Skipped, message)
	}
}
