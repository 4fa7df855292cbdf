package prdraft

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/text/diff"
)

// row is a line of the changes table: one file, or a folder of them.
type row struct {
	path, formerPath string
	status           string
	files, size      int
	generated        bool
	regions          []region
}

// region is something to cite. Zero lines mean the whole file.
type region struct {
	path    string
	lines   citation.Lines
	removed bool // it exists at the merge base only
}

func (r region) size() int { return r.lines.Last - r.lines.First }

func fileRows(files []diff.File) []row {
	rows := make([]row, len(files))
	for i := range files {
		file := &files[i]
		added, removed := pullrequest.Size(file)
		rows[i] = row{path: file.Path(), files: 1, size: added + removed, generated: pullrequest.IsGenerated(file), regions: regionsOf(file)}
		switch {
		case file.OldPath == "":
			rows[i].status = "added"
		case file.NewPath == "":
			rows[i].status = "deleted"
		case file.OldPath != file.NewPath:
			rows[i].formerPath = file.OldPath
		}
		if rows[i].generated {
			rows[i].keepLargestRegion()
		}
	}
	return rows
}

// nearby is how many unchanged lines one citation may span.
const nearby = 6

func regionsOf(file *diff.File) []region {
	if len(file.Hunks) == 0 {
		return []region{{path: file.Path(), removed: file.NewPath == ""}}
	}
	if lines := file.Hunks[0].Lines; len(lines) > 0 && strings.HasPrefix(lines[0].Text, "Subproject commit ") {
		return nil // a submodule has no lines here
	}
	var added, removed []region
	extend := func(regions []region, next region, side diff.Side) []region {
		next.lines = citation.Lines{First: side.Start, Last: side.Start + side.Count - 1}
		if n := len(regions); n > 0 && next.lines.First-regions[n-1].lines.Last <= nearby+1 {
			regions[n-1].lines.Last = next.lines.Last
			return regions
		}
		return append(regions, next)
	}
	for _, hunk := range file.Hunks {
		if hunk.New.Count > 0 {
			added = extend(added, region{path: file.NewPath}, hunk.New)
		}
		// Lines that were merely rewritten are shown well enough by their new form.
		if hunk.Old.Count > 0 && (hunk.New.Count == 0 || hunk.Old.Count > hunk.New.Count+nearby) {
			removed = extend(removed, region{path: file.OldPath, removed: true}, hunk.Old)
		}
	}
	return append(added, removed...)
}

func (r *row) keepLargestRegion() {
	if len(r.regions) > 1 {
		r.regions = []region{slices.MaxFunc(r.regions, func(a, b region) int { return a.size() - b.size() })}
	}
}

// byFolder merges the rows that share their first folders. At depth 0 that is all of them.
func byFolder(rows []row, depth int) []row {
	var groups []row
	places := map[string]int{}
	for _, each := range rows {
		parts, name := strings.Split(each.path, "/"), "**"
		if depth > 0 {
			name = "*"
		}
		if kept := min(depth, len(parts)-1); kept > 0 {
			name = strings.Join(parts[:kept], "/") + "/"
		}
		at, known := places[name]
		if !known {
			places[name], groups = len(groups), append(groups, each)
			continue
		}
		other := groups[at]
		groups[at] = row{path: name, files: other.files + 1, size: other.size + each.size,
			generated: other.generated && each.generated, regions: slices.Concat(other.regions, each.regions)}
		groups[at].keepLargestRegion()
	}
	return groups
}
