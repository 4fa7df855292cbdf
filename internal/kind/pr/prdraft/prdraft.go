// Package prdraft writes the first version of a PR body from a branch's diff, commits and template.
package prdraft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

var notInID = lazy.Regexp(`[^\pL\pM\pN._-]+`)

// Write saves a draft as PR_BODY_<id>.md in an absolute folder, and returns its path with notes for the
// author. An empty base means the default branch, and an empty id the branch's name. It never overwrites:
// an error about the file is a [*textfile.Error].
func Write(ctx context.Context, e *engine.Engine, dir, base, id string) (path string, notes []string, err error) {
	if notInID().MatchString(id) {
		return "", nil, fmt.Errorf("the id %q may hold only letters, digits, '.', '-' and '_'", id)
	}
	workspace := e.Workspace(engine.Input{Root: dir})
	request := pullrequest.Gather(workspace, nil, pullrequest.Options{Base: base})
	if request.NoDiff != nil {
		return "", nil, fmt.Errorf("there is nothing to draft from: %w", request.NoDiff)
	}
	branch, err := workspace.BranchName()
	if err != nil {
		return "", nil, err
	}
	if branch == "" {
		branch = request.Head[:7]
		notes = append(notes, "HEAD is detached; the draft describes commit "+branch)
	}
	if request.Repository == "" {
		notes = append(notes, "the repository has no hosted remote, so the tags are plain and link to nothing")
	}
	text, shortened := compose(request)
	if shortened != "" {
		notes = append(notes, shortened)
	}

	path = filepath.Join(dir, "PR_BODY_"+cmp.Or(id, notInID().ReplaceAllString(branch, "-"))+".md")
	err = textfile.Create(path, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		err = &textfile.Error{Path: path, Err: errors.New("already exists, and was left as it is; move it, or give another id")}
	}
	if err != nil {
		return "", nil, err
	}
	return path, notes, nil
}

// budget leaves the author a quarter of GitHub's 65,536 characters.
const budget = 48 << 10

// compose returns the most detailed draft that fits, and what it gave up to do so.
func compose(request *pullrequest.Request) (text, shortened string) {
	rows := fileRows(request.Files)
	text = render(request, rows, "")
	if len(text) <= budget {
		return text, ""
	}
	const why = "to fit GitHub's limit, "
	deepest := 0
	for i := range rows {
		rows[i].keepLargestRegion()
		deepest = max(deepest, strings.Count(rows[i].path, "/"))
	}
	shortened = why + "only the largest change in each file is cited"
	text = render(request, rows, shortened)
	for depth := deepest; depth >= 0 && len(text) > budget; depth-- {
		shortened = why + "files are grouped by folder, and only the largest change in each group is cited"
		text = render(request, byFolder(rows, depth), shortened)
	}
	return text, shortened
}
