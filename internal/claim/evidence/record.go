package evidence

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/text/ascii"
	"github.com/proofmark/proofmark/internal/workspace/listing"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// flatText is a text with one space for each stretch of white space, in which a citation is found however it is wrapped.
type flatText string

func flatten(text string) flatText { return flatText(strings.Join(strings.Fields(text), " ")) }

func flattened(file *listing.File) flatText {
	return listing.Derive(file, func(file *listing.File) flatText { return flatten(strings.Join(file.Lines, " ")) })
}

// count does not find "a.go:1" in "a.go:12".
func (t flatText) count(cited flatText) int {
	count := 0
	for rest := string(t); ; {
		var found bool
		_, rest, found = strings.Cut(rest, string(cited))
		if !found {
			return count
		}
		if rest == "" || !ascii.IsDigit(rest[0]) {
			count++
		}
	}
}

// isPast reports whether a citation of a record was committed. It stays so when a box beside it is ticked.
func (c *Checker) isPast(v *Verdict) bool {
	mapper := c.Doc.Mapper()
	if c.Past.Holds(mapper.Line(mapper.LineOf(v.End)).In(c.Doc.Text)) {
		return true
	}
	if c.Past.Committed == nil {
		return false
	}
	if c.flat == "" {
		c.flat = flatten(c.Doc.Text)
	}
	cited := flatten(v.In(c.Doc.Text))
	return flattened(c.Past.Committed).count(cited) >= c.flat.count(cited)
}

// writtenIn returns the first version of the page that has the citation.
func (c *Checker) writtenIn(v *Verdict) (repo.Version, error) {
	if c.Past.Unknown != nil {
		return repo.Version{}, c.Past.Unknown
	}
	versions, err := c.Workspace.Versions(c.Past.Committed.Path)
	if err != nil {
		return repo.Version{}, err
	}
	if len(versions) == 0 {
		return repo.Version{}, errors.New("git has no history of " + c.Workspace.Relative(c.Past.Committed.Path))
	}
	cited := flatten(v.In(c.Doc.Text))
	first := sort.Search(len(versions)-1, func(i int) bool {
		page, failure := c.Workspace.ReadAt(versions[i].Commit, versions[i].Path)
		if failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = failure
		}
		return page != nil && flattened(page).count(cited) > 0
	})
	if err == nil && versions[first].IsCutOff {
		err = repo.ErrShallow
	}
	return versions[first], err
}

// checkAsWritten judges a citation of a record against the files of its time. It reports false if that
// settles nothing, since the citation is being written now or its file was never there.
func (c *Checker) checkAsWritten(v *Verdict) (settled bool) {
	then, err := c.asWritten(v)
	switch {
	case err != nil:
		c.skip(err)
		v.Problem, v.File, v.Unresolved = None, nil, true
	case then != nil:
		*v = *then
	}
	return err != nil || then != nil
}

// The reasons why a record's citation that is wrong in every known version may still have been right.
var (
	errLacksNamedCommit = errors.New("this clone lacks the commit that a record says it describes")
	errSquashed         = errors.New("a record was written on a branch that also changed the cited file, and was squashed")
)

// asWritten tries the likely commits first, since most citations were right at one of them.
func (c *Checker) asWritten(v *Verdict) (*Verdict, error) {
	commits, written, err := c.commitsOf(v)
	if err != nil || commits == nil {
		return nil, err
	}
	present, err := c.presentNames(v)
	if err != nil {
		return nil, err
	}
	search := pastSearch{Checker: c, cited: v}
	if search.try(present, commits) {
		return search.best, nil
	}
	removals, err := c.Workspace.Removals()
	if err != nil {
		return nil, err
	}
	former := c.namesIn(removals, v)
	if search.try(former, commits) {
		return search.best, nil
	}
	if written != nil && search.tryOtherVersions(slices.Concat(present, former), *written) {
		return search.best, nil
	}
	if written != nil && c.Past.Commit != "" && c.namedCommit() == "" { // it may be gone with its branch
		return nil, errLacksNamedCommit
	}
	if written != nil && search.isLostInSquash(*written) {
		return nil, errSquashed
	}
	return search.best, search.err
}

// commitsOf returns the commits whose files a citation may mean. A change is often committed together
// with its plan or review, so the commit before counts too.
func (c *Checker) commitsOf(v *Verdict) (commits []string, written *repo.Version, err error) {
	if named := c.namedCommit(); named != "" {
		commits = append(commits, named)
	}
	if !c.isPast(v) {
		return commits, nil, nil
	}
	version, err := c.writtenIn(v)
	commits = append(commits, version.Commit)
	if version.Parent != "" {
		commits = append(commits, version.Parent)
	}
	return commits, &version, err
}

// namedCommit returns the full ID of the commit that the page describes, or "" if it names none that this clone has.
func (c *Checker) namedCommit() string {
	if c.Past.Commit == "" {
		return ""
	}
	commit, _ := c.Workspace.Commit(c.Past.Commit)
	return commit
}

// pastSearch looks for a version of a file in which a citation is right.
type pastSearch struct {
	*Checker
	cited *Verdict
	best  *Verdict // at the version that makes it right, else at the first that was tried
	err   error    // why some version could not be read
}

func (s *pastSearch) try(names, commits []string) (found bool) {
	for _, name := range names {
		for _, commit := range commits {
			if s.tryOne(name, commit) {
				return true
			}
		}
	}
	return false
}

func (s *pastSearch) tryOne(name, commit string) (found bool) {
	file, err := s.Workspace.ReadAt(commit, s.Workspace.Absolute(name))
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			s.err = err
		}
		return false
	}
	then := &Verdict{Citation: s.cited.Citation, Name: name, Ref: s.cited.Ref, Commit: commit, File: file, AsWritten: true}
	then.judgeContent()
	if s.best == nil || then.Problem == None {
		s.best = then
	}
	return then.Problem == None
}

// isLostInSquash reports whether the file had versions, beside the page, that no commit holds any more.
func (s *pastSearch) isLostInSquash(written repo.Version) bool {
	if s.best == nil || !written.IsSquash || written.Parent == "" {
		return false
	}
	before, _ := s.Workspace.ReadAt(written.Parent, s.best.File.Path)
	after, _ := s.Workspace.ReadAt(written.Commit, s.best.File.Path)
	if before == nil || after == nil {
		return before != after
	}
	return !slices.Equal(before.Lines, after.Lines)
}

// These bound the search for a citation that is wrong at its own commit.
const (
	mostNamesakes = 5
	mostVersions  = 100
)

// tryOtherVersions goes back through a file's versions if the page is older than its commit, as it is after a
// squash or a rebase. It goes forwards if the file came later, as one in a plan does.
func (s *pastSearch) tryOtherVersions(names []string, written repo.Version) (found bool) {
	names = slices.Compact(names)
	for _, name := range names[:min(len(names), mostNamesakes)] {
		versions, err := s.Workspace.Versions(s.Workspace.Absolute(name))
		if err != nil {
			s.err = err
		}
		nearest := slices.DeleteFunc(slices.Clone(versions), func(version repo.Version) bool { return version.Time > written.Time })
		slices.Reverse(nearest)
		if len(nearest) == 0 {
			nearest = versions
		} else if !written.IsSquash && !written.IsRebased {
			continue
		}
		for _, version := range nearest[:min(len(nearest), mostVersions)] {
			if s.tryOne(s.Workspace.Relative(version.Path), version.Commit) {
				return true
			}
		}
	}
	return false
}

// presentNames returns the paths from the root that a citation could mean, of the files of today and of HEAD.
func (c *Checker) presentNames(v *Verdict) ([]string, error) {
	index, err := c.Workspace.Index()
	if err != nil {
		return nil, err
	}
	staged, err := c.Workspace.Staged()
	if err != nil {
		return nil, err
	}
	return append(c.namesIn(index, v), c.namesIn(staged.Gone(), v)...), nil
}

// namesIn returns the paths of an index that a citation could mean, the likeliest first.
func (c *Checker) namesIn(index *repo.Index, v *Verdict) []string {
	if v.Form == citation.Member {
		return slices.DeleteFunc(slices.Clone(index.WithStem(v.Path)), func(name string) bool {
			return slices.Contains(notSource, strings.ToLower(path.Ext(name))) || !strings.HasPrefix(path.Base(name), v.Path)
		})
	}
	if v.Form == citation.Permalink {
		return slices.DeleteFunc(index.WithSuffix(v.Name), func(name string) bool { return name != v.Name })
	}
	var names []string
	for _, base := range c.bases(v) {
		name := c.Workspace.Relative(filepath.Join(base, filepath.FromSlash(v.Path)))
		if slices.Contains(index.WithSuffix(name), name) {
			names = append(names, name)
		}
	}
	// The page may have moved since, so its way up the folders is not held against it.
	tail := path.Clean(v.Path)
	for strings.HasPrefix(tail, "../") {
		tail = tail[len("../"):]
	}
	return append(names, index.WithSuffix(tail)...)
}
