package repo

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// Committed returns a document as HEAD has it, also when it has been moved since. It is nil for one that is new.
func (w *Workspace) Committed(document string) (*listing.File, error) {
	head, err := w.Head()
	if errors.Is(err, ErrNotARepository) || errors.Is(err, ErrNoCommits) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	document = w.Files.Real(document)
	file, err := w.ReadAt(head, document)
	if errors.Is(err, fs.ErrNotExist) {
		var former string
		former, err = w.formerName(w.Relative(document))
		if former != "" {
			file, err = w.ReadAt(head, w.Absolute(former))
		}
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrOtherRepository) {
		return nil, nil
	}
	return file, err
}

// formerName returns where a file that HEAD lacks came from: by a staged rename, or as the one namesake that has left the disk.
func (w *Workspace) formerName(name string) (string, error) {
	staged, err := w.Staged()
	if err != nil {
		return "", err
	}
	if earlier := staged.EarlierNames(name); len(earlier) > 0 {
		return earlier[0], nil
	}
	index, err := w.Index()
	if err != nil {
		return "", err
	}
	gone := slices.DeleteFunc(index.WithSuffix(path.Base(name)), func(other string) bool {
		_, err := w.Find(w.Absolute(other), false)
		return err == nil
	})
	if len(gone) != 1 {
		return "", nil
	}
	return gone[0], nil
}

// Version is a commit that changed a file.
type Version struct {
	Commit string
	Parent string // the first one, or ""
	Time   int64  // of the commit, in seconds
	Path   string // absolute: where the file was then
	// IsCutOff says that a shallow clone ends here, so the text may be older.
	IsCutOff bool
	// IsSquash says that the commit stands for a pull request, whose own commits are gone.
	IsSquash bool
	// IsRebased says that the change was made earlier, perhaps on other files.
	IsRebased bool
}

var squashSubject = lazy.Regexp(`\([#!]\d+\)$`)

// Versions lists the commits that changed a file, through its renames, the oldest first.
func (w *Workspace) Versions(file string) ([]Version, error) {
	head, err := w.Head()
	if err != nil {
		return nil, err
	}
	name, cutOff := w.Relative(file), w.cutOff()
	return remember(w, "versions\x00"+name, head+cutOff, func() ([]Version, error) {
		log := func(renames string) (string, error) {
			return runGit(w.Root, "log", "--follow", renames, "--root", "-z", "--name-only", "--diff-filter=d", "--format=%x01%ct %at %H %P%x01%s", head, "--", name)
		}
		out, err := log("--find-renames")
		if err != nil { // finding a rename with edits takes files that a partial clone may lack
			out, err = log("--find-renames=100%")
		}
		return w.parseVersions(out, cutOff), err
	})
}

func (w *Workspace) parseVersions(log, cutOff string) []Version {
	var versions []Version
	var next Version
	for _, field := range splitNUL(log) {
		if header, ok := strings.CutPrefix(field, "\x01"); ok {
			header, subject, _ := strings.Cut(header, "\x01")
			fields := append(strings.Split(header, " "), "", "", "")
			time, _ := strconv.ParseInt(fields[0], 10, 64) // git prints nothing for a malformed date
			next = Version{
				Commit: fields[2], Parent: fields[3], Time: time, IsCutOff: strings.Contains(cutOff, fields[2]),
				IsSquash: squashSubject().MatchString(subject), IsRebased: fields[0] != fields[1],
			}
		} else {
			next.Path = w.Absolute(strings.TrimPrefix(field, "\n"))
			versions = append(versions, next)
		}
	}
	slices.Reverse(versions)
	return versions
}

// Removals returns the paths that have left the repository, by deletion or rename. It reads the whole
// history once, but no file's content, so it works in a partial clone.
func (w *Workspace) Removals() (*Index, error) {
	head, err := w.Head()
	if err != nil {
		return nil, err
	}
	return remember(w, "removals", head+w.cutOff(), func() (*Index, error) {
		out, err := runGit(w.Root, "log", "--no-renames", "-z", "--name-only", "--diff-filter=D", "--format=", head, "--")
		paths := splitNUL(out)
		slices.Sort(paths)
		return newIndex(slices.Compact(paths)), err
	})
}

// Staged is [Workspace.Moves] for the staging area alone.
func (w *Workspace) Staged() (*Moves, error) {
	staged, err := w.stagedMoves()
	if err != nil {
		return nil, err
	}
	return remember(w, "staged", staged, func() (*Moves, error) { return parseMoves(splitNUL(staged)), nil })
}
