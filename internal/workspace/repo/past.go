package repo

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/listing"
)

// ErrOtherRepository says that a file's history is not tied to the document's.
var ErrOtherRepository = errors.New("the cited files belong to another repository, which is not a submodule")

// ReadAt returns a file as it was at a commit of the document's repository, or [fs.ErrNotExist].
// It follows a submodule to the commit that was recorded for it.
func (w *Workspace) ReadAt(commit, file string) (*listing.File, error) {
	if !Within(w.Root, file) {
		return nil, ErrOtherRepository
	}
	return remember(w, commit+":"+file, "", func() (*listing.File, error) {
		holder, commit, err := w.holderAt(commit, w.workTreeOf(filepath.Dir(file)))
		if err != nil {
			return nil, err
		}
		blob, err := holder.read(commit + ":" + RelativeTo(holder.dir, file))
		if err != nil {
			return nil, err
		} else if blob.kind != "blob" {
			return nil, fs.ErrNotExist
		}
		// Many commits hold the same version.
		return remember(w, blob.id+":"+file, "", func() (*listing.File, error) {
			text, _, err := textfile.Decode(blob.data)
			if err != nil {
				return nil, err
			}
			return listing.New(file, text), nil
		})
	})
}

// holderAt returns the repository of a work tree, and its commit at the time of the root's commit.
func (w *Workspace) holderAt(commit, workTree string) (*objectReader, string, error) {
	if !Within(w.Root, workTree) || workTree == w.Root {
		return w.objectsOf(w.Root), commit, nil
	}
	outer, commit, err := w.holderAt(commit, w.workTreeOf(filepath.Dir(workTree)))
	if err != nil {
		return nil, "", err
	}
	dir, name := path.Split(RelativeTo(outer.dir, workTree))
	tree, err := outer.read(commit + ":" + strings.TrimSuffix(dir, "/"))
	_, entry, found := bytes.Cut(tree.data, []byte("160000 "+name+"\x00"))
	if idSize := len(commit) / 2; err != nil || !found || len(entry) < idSize {
		return nil, "", ErrOtherRepository
	}
	inner, recorded := w.objectsOf(workTree), hex.EncodeToString(entry[:len(commit)/2])
	if _, err := inner.read(recorded); err != nil {
		return nil, "", errors.New("the submodule " + w.Relative(workTree) + " lacks an old commit")
	}
	return inner, recorded, nil
}

// Moves is what the history says about files that came, went or were renamed. Its paths are relative to the root.
type Moves struct {
	added       map[string][]string // by extension, the newest first
	renamedTo   map[string]string
	renamedFrom map[string][]string
	gone        *Index
}

// mostMoveCommits bounds the search for renames in a very long history.
const mostMoveCommits = "5000"

var moveOptions = []string{"-z", "--name-status", "--find-renames", "--diff-filter=ADR", "--no-ext-diff", "--no-textconv"}

func (w *Workspace) stagedMoves() (string, error) {
	return w.ask(slices.Concat([]string{"diff-index", "--cached"}, moveOptions, []string{"HEAD", "--"})...)
}

// Moves reads the renames, additions and deletions in the history and the staging area, in one pass.
func (w *Workspace) Moves() (*Moves, error) {
	head, err := w.Head()
	if err != nil {
		return nil, err
	}
	staged, err := w.stagedMoves()
	if err != nil {
		return nil, err
	}
	committed, err := remember(w, "log of moves", head, func() (string, error) {
		return runGit(w.Root, append(append([]string{"log", "--format=", "--root", "--max-count=" + mostMoveCommits}, moveOptions...), head, "--")...)
	})
	if err != nil {
		return nil, err
	}
	return remember(w, "moves", head+staged, func() (*Moves, error) { return parseMoves(splitNUL(staged + committed)), nil })
}

func parseMoves(fields []string) *Moves {
	moves := &Moves{added: map[string][]string{}, renamedTo: map[string]string{}, renamedFrom: map[string][]string{}}
	var gone []string
	arrived := map[string]bool{}
	for len(fields) >= 2 {
		status, from, to := strings.TrimSpace(fields[0]), fields[1], ""
		fields = fields[2:]
		if strings.HasPrefix(status, "R") && len(fields) > 0 {
			to, fields = fields[0], fields[1:]
			moves.renamedFrom[to] = append(moves.renamedFrom[to], from)
		}
		if status == "A" {
			to = from
		}
		if to != "" && !arrived[to] {
			arrived[to], moves.added[path.Ext(to)] = true, append(moves.added[path.Ext(to)], to)
		}
		if _, seen := moves.renamedTo[from]; !seen && status != "A" { // only the latest fate of a path counts
			moves.renamedTo[from], gone = to, append(gone, from)
		}
	}
	moves.gone = newIndex(gone)
	return moves
}

// Newest returns the latest files with an extension that were added or renamed.
func (m *Moves) Newest(extension string, limit int) []string {
	return m.added[extension][:min(len(m.added[extension]), limit)]
}

// Gone returns the former paths.
func (m *Moves) Gone() *Index { return m.gone }

// LaterNames returns the names that a file has had since it was at former, in order.
func (m *Moves) LaterNames(former string) []string {
	return reachable(former, func(name string) []string { return []string{m.renamedTo[name]} })
}

// EarlierNames returns the names that a file had before, the latest first.
func (m *Moves) EarlierNames(current string) []string {
	return reachable(current, func(name string) []string { return m.renamedFrom[name] })
}

func reachable(start string, next func(string) []string) []string {
	names, seen := []string{start}, map[string]bool{start: true, "": true}
	for i := 0; i < len(names); i++ {
		for _, name := range next(names[i]) {
			if !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names[1:]
}
