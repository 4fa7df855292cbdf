package evidence

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/claim/drift"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/workspace/listing"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// CheckedMark matches the comment by which an author vouches for cited lines as they are now.
var CheckedMark = lazy.Regexp(`^(?:<!--|\{/\*)\s*proofmark-checked\s+([0-9a-f]+)\s*(?:-->|\*/\})`)

// history is when the lines of the document were written.
type history struct {
	blame   *repo.Blame
	commits map[int]string   // by line
	alike   map[string][]int // the lines that have each key; built only if some line is repeated
	checked map[string]bool  // fingerprints
}

func (c *Checker) loadHistory() *history {
	if c.history != nil {
		return c.history
	}
	c.history = &history{commits: map[int]string{}, checked: map[string]bool{}}
	for _, comment := range c.Doc.Comments {
		if match := CheckedMark().FindStringSubmatch(comment.In(c.Doc.Text)); match != nil {
			c.history.checked[match[1]] = true
		}
	}
	if c.Path != "" {
		var err error
		c.history.blame, err = c.Workspace.Blame(c.Path)
		if err != nil {
			c.skip(err)
		}
	}
	return c.history
}

// writtenAt returns the commit that last changed the citation's line, or "" for a line that is fresh.
func (c *Checker) writtenAt(v *Verdict) string {
	h := c.loadHistory()
	if h.blame == nil || h.blame.IsEmpty() {
		return ""
	}
	// A wrapped citation is as new as the line with its numbers.
	at := v.Start
	if v.Ranges != nil {
		at = v.Ranges[0].FirstAt.Start
	}
	line := c.Doc.Mapper().LineOf(at)
	commit, known := h.commits[line]
	if !known {
		commit = c.commitOf(line)
		h.commits[line] = commit
	}
	if commit != "" && h.blame.IsCutOff(commit) {
		c.skip(repo.ErrShallow)
		return ""
	}
	return commit
}

func (c *Checker) commitOf(line int) string {
	h, mapper := c.history, c.Doc.Mapper()
	keyOf := func(line int) string { return repo.LineKey(mapper.Line(line).In(c.Doc.Text)) }
	key := keyOf(line)
	commits := h.blame.Commits(key)
	if len(commits) == 0 {
		return ""
	}
	if !slices.ContainsFunc(commits, func(commit string) bool { return commit != commits[0] }) {
		return commits[0]
	}
	if h.alike == nil {
		h.alike = map[string][]int{}
		for each := range mapper.LineCount() {
			h.alike[keyOf(each)] = append(h.alike[keyOf(each)], each)
		}
	}
	if lines := h.alike[key]; len(lines) == len(commits) {
		at, _ := slices.BinarySearch(lines, line)
		return commits[at]
	}
	return ""
}

// versionCited returns the file as it was when the citation was written, or nil if there is none to compare with.
func (c *Checker) versionCited(v *Verdict, former string) (*listing.File, string) {
	commit := c.writtenAt(v)
	if commit == "" {
		return nil, ""
	}
	was, err := c.Workspace.ReadAt(commit, former)
	if errors.Is(err, fs.ErrNotExist) {
		// A short path still finds a file that has moved to another folder.
		if moves, _ := c.Workspace.Moves(); moves != nil {
			for _, name := range moves.EarlierNames(c.Workspace.Relative(former)) {
				if was == nil && path.Base(name) == path.Base(v.Name) {
					was, _ = c.Workspace.ReadAt(commit, c.Workspace.Absolute(name))
				}
			}
		}
	} else if err != nil {
		c.skip(err)
	}
	if was == nil {
		return nil, ""
	}
	// A range that was impossible even then has nothing to be traced from.
	if _, bad := (&Verdict{Citation: v.Citation, File: was}).BadRange(); bad {
		return nil, ""
	}
	return was, commit
}

// checkDrift compares the cited lines with what they were. The file was at former then.
func (c *Checker) checkDrift(v *Verdict, former, base string) {
	was, commit := c.versionCited(v, former)
	if was == nil {
		return
	}
	if _, bad := v.BadRange(); !bad && len(c.history.checked) > 0 && c.history.checked[v.Fingerprint()] {
		return
	}
	first, certain := make([]citation.Lines, len(v.Ranges)), true
	var others []Remedy
	for i, r := range v.Ranges {
		fate := drift.Follow(was, v.File, r.Lines)
		if fate.Places == nil {
			v.Problem, v.Was, v.Commit = Changed, was, commit
			if c.findInNewerFile(v, base) {
				v.Problem = Moved
			}
			return
		}
		first[i], certain = fate.Places[0], certain && fate.Certain
		if len(v.Ranges) == 1 {
			for _, place := range fate.Places[1:] {
				others = append(others, Remedy{Target: citation.Target{Lines: []citation.Lines{place}}})
			}
		}
	}
	if !slices.Equal(first, v.Lines()) {
		v.Problem, v.Was, v.Commit, v.Certain = Moved, was, commit, certain
		v.Remedies = append([]Remedy{{Target: citation.Target{Lines: first}}}, others...)
	}
}

// checkDeleted looks for the lines of a file that is gone, as it is after a split.
func (c *Checker) checkDeleted(v *Verdict, former, base string) {
	if v.Ranges == nil {
		return
	}
	v.Was, v.Commit = c.versionCited(v, former)
	if v.Was != nil {
		c.findInNewerFile(v, base)
	}
}

// mostNewerFiles bounds the search for code that left its file.
const mostNewerFiles = 200

// findInNewerFile offers the files added since that hold all the cited lines. git has no word on it, so it is never certain.
func (c *Checker) findInNewerFile(v *Verdict, base string) bool {
	var code []string
	for _, r := range v.Ranges {
		code = append(code, v.Was.Code()[r.First-1:r.Last]...)
	}
	if !drift.IsDistinctive(code) || v.PathAt.Len() == 0 {
		return false
	}
	moves, err := c.Workspace.Moves()
	if err != nil {
		return false
	}
	for _, name := range moves.Newest(path.Ext(v.Name), mostNewerFiles) {
		file, err := c.Workspace.Read(c.Workspace.Absolute(name))
		if err != nil || file == v.File {
			continue
		}
		var lines []citation.Lines
		for _, r := range v.Ranges {
			if copies := file.Occurrences(v.Was.Code()[r.First-1 : r.Last]); len(copies) == 1 {
				lines = append(lines, citation.Lines{First: copies[0] + 1, Last: copies[0] + 1 + r.Last - r.First})
			}
		}
		if len(lines) < len(v.Ranges) {
			continue
		}
		// A file that already stood beside ours holds a copy, not the original.
		if _, err := c.Workspace.ReadAt(v.Commit, file.Path); errors.Is(err, fs.ErrNotExist) {
			v.Remedies = append(v.Remedies, Remedy{citation.Target{Path: c.spell(v, file.Path, base), Lines: lines}, name})
		}
	}
	return v.Remedies != nil
}

// doubtLookalikes finds the repairs after which a line would read like another, committed line, as in a list
// of bare citations. Blame would take it for that one, and the citation would seem to have moved again.
func (c *Checker) doubtLookalikes(verdicts []Verdict) {
	for i := 0; i < len(verdicts); {
		if !verdicts[i].HasDrifted() {
			i++
			continue
		}
		line, first := c.Doc.Mapper().Line(c.Doc.Mapper().LineOf(verdicts[i].End)), i
		var edits []source.Edit
		for ; i < len(verdicts) && (i == first || verdicts[i].End <= line.End); i++ {
			if v := &verdicts[i]; v.HasDrifted() && v.Certain {
				own, _ := v.Rewrite(c.Doc.Text, v.Remedies[0].Target)
				for _, edit := range own {
					if line.Covers(edit.Span) {
						edits = append(edits, source.Edit{Span: source.Span{Start: edit.Start - line.Start, End: edit.End - line.Start}, Text: edit.Text})
					}
				}
			}
		}
		slices.SortFunc(edits, func(a, b source.Edit) int { return a.Start - b.Start })
		if edits != nil && c.history.blame.Commits(repo.LineKey(source.Apply(line.In(c.Doc.Text), edits))) != nil {
			for j := first; j < i; j++ {
				verdicts[j].Certain = false
			}
		}
	}
}
