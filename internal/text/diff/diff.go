// Package diff reads unified diffs, both as git writes them and as people paste them.
package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

// File is the change to one file. A hunk with no header above it belongs to a File without paths.
type File struct {
	OldPath, NewPath string // "" for the side on which the file does not exist
	Binary           bool
	Hunks            []Hunk
	At               int // index of its first line in the input
}

// Path is the file's name after the change, or before it if it was deleted.
func (f *File) Path() string {
	if f.NewPath != "" {
		return f.NewPath
	}
	return f.OldPath
}

// Side is where a hunk lies in one version of its file, as its header declares.
type Side struct{ Start, Count int }

// Hunk is one run of changes.
type Hunk struct {
	At       int  // index of its "@@" line in the input, or of its first line if it has none
	Numbered bool // the header gives line numbers
	Old, New Side
	Heading  string // what follows the second "@@"
	Lines    []Line
}

// The marks of a [Line].
const (
	Context   = ' '
	Added     = '+'
	Removed   = '-'
	NoNewline = '\\'
)

// Line is one line of a hunk, without its mark.
type Line struct {
	Mark     byte
	Text     string
	Old, New int // its numbers; 0 on a side that lacks it, and in a hunk that is not numbered
}

// Counts returns how many lines the hunk really has on each side.
func (h *Hunk) Counts() (before, after int) {
	for _, line := range h.Lines {
		if line.Mark == Context || line.Mark == Removed {
			before++
		}
		if line.Mark == Context || line.Mark == Added {
			after++
		}
	}
	return before, after
}

var hunkHeader = lazy.Regexp(`^@@+ *-(\d+)(?:,(\d+))? +\+(\d+)(?:,(\d+))? *(?:@@+ ?(.*))?$`)

// Parse reads lines without their endings. It trusts a hunk's body over its header's counts.
func Parse(lines []string) []File {
	p := parser{lines: lines}
	for p.at = 0; p.at < len(lines); p.at++ {
		p.read(lines[p.at])
	}
	p.endHunk()
	return p.files
}

type parser struct {
	lines []string
	at    int
	files []File

	byGit         bool // the current file began with "diff --git", and so will the next
	inHeader      bool
	hunk          *Hunk
	before, after int // lines of the hunk so far
}

func (p *parser) peek(distance int) string {
	if p.at+distance < len(p.lines) {
		return p.lines[p.at+distance]
	}
	return ""
}

func (p *parser) file() *File {
	if p.files == nil {
		p.files = append(p.files, File{At: p.at})
	}
	return &p.files[len(p.files)-1]
}

func (p *parser) startFile(byGit bool) {
	p.endHunk()
	p.files, p.byGit, p.inHeader = append(p.files, File{At: p.at}), byGit, true
}

func (p *parser) read(line string) {
	// A removed "-- a" above an added "++ b" looks like a file's header.
	expectsMore := p.hunk != nil && p.hunk.Numbered && p.before < p.hunk.Old.Count && p.after < p.hunk.New.Count
	switch {
	case startsGitFile(line):
		p.startFile(true)
		p.file().OldPath, p.file().NewPath = gitPaths(line[len("diff --git "):])
	case !expectsMore && commitHeader().MatchString(line):
		p.readCommitMessage()
	case p.byGit && (line == "-- " || line == "--") && gitVersion().MatchString(p.peek(1)):
		p.endHunk() // at the signature of a mailed patch
		p.at++
	case strings.HasPrefix(line, "diff -") && strings.HasPrefix(p.peek(1), "--- "):
		p.startFile(false)
	case strings.HasPrefix(line, "--- ") && strings.HasPrefix(p.peek(1), "+++ ") && (!expectsMore || !p.byGit && strings.HasPrefix(p.peek(2), "@@")):
		if !p.inHeader {
			p.startFile(false)
		}
		p.file().OldPath, p.file().NewPath = headerPaths(line[len("--- "):], p.peek(1)[len("+++ "):])
		p.at++
	case strings.HasPrefix(line, "@@"):
		p.startHunk(line)
	case p.inHeader && p.readExtendedHeader(line):
	default:
		p.readBody(line)
	}
}

var (
	commitHeader = lazy.Regexp(`^(?:commit|From) [0-9a-f]{40,64}(?: |$)`)
	gitVersion   = lazy.Regexp(`^\d+\.\d+\.\d`)
)

func startsGitFile(line string) bool { return strings.HasPrefix(line, "diff --git ") }

// readCommitMessage keeps what git log and format-patch write above a diff, as a hunk that changes nothing.
func (p *parser) readCommitMessage() {
	message := p.lines[p.at:]
	if end := slices.IndexFunc(message, func(line string) bool {
		return startsGitFile(line) || strings.HasPrefix(line, "--- a/") || strings.HasPrefix(line, "@@ ")
	}); end >= 0 {
		message = message[:end]
	}
	p.startFile(false)
	for _, line := range message {
		p.readBody(string(Context) + line)
	}
	p.endHunk()
	p.at += len(message) - 1
}

func (p *parser) readExtendedHeader(line string) bool {
	file := p.file()
	for prefix, path := range map[string]*string{
		"rename from ": &file.OldPath, "copy from ": &file.OldPath, "rename to ": &file.NewPath, "copy to ": &file.NewPath,
	} {
		if name, ok := strings.CutPrefix(line, prefix); ok {
			*path = unquote(name)
		}
	}
	switch {
	case strings.HasPrefix(line, "new file mode"):
		file.OldPath = ""
	case strings.HasPrefix(line, "deleted file mode"):
		file.NewPath = ""
	case strings.HasPrefix(line, "Binary files "), line == "GIT binary patch":
		file.Binary = true
	}
	return file.Binary || line == "" || strings.IndexByte("+- ", line[0]) < 0
}

func (p *parser) startHunk(header string) {
	p.endHunk()
	p.file()
	p.hunk, p.inHeader, p.before, p.after = &Hunk{At: p.at, Heading: strings.Trim(header, "@ ")}, false, 0, 0
	if match := hunkHeader().FindStringSubmatch(strings.TrimRight(header, " \t")); match != nil {
		p.hunk.Numbered, p.hunk.Old, p.hunk.New, p.hunk.Heading = true, side(match[1], match[2]), side(match[3], match[4]), match[5]
	}
}

func side(start, count string) Side {
	s := Side{Count: 1}
	// The header's pattern admits only digits. Huge numbers are capped so that sums cannot overflow.
	const largest = 1 << 30
	s.Start, _ = strconv.Atoi(start)
	if count != "" {
		s.Count, _ = strconv.Atoi(count)
	}
	return Side{min(s.Start, largest), min(s.Count, largest)}
}

func (p *parser) readBody(text string) {
	line := Line{Mark: Context, Text: text} // an editor may have trimmed its leading space
	if text != "" && strings.IndexByte("+- ", text[0]) >= 0 || strings.HasPrefix(text, `\ `) {
		line = Line{Mark: text[0], Text: text[1:]}
	}
	if p.hunk == nil {
		if text == "" {
			return
		}
		p.startHunk("")
	}
	if line.Mark == Context || line.Mark == Removed {
		p.before++
		if p.hunk.Numbered {
			line.Old = max(p.hunk.Old.Start, 1) + p.before - 1
		}
	}
	if line.Mark == Context || line.Mark == Added {
		p.after++
		if p.hunk.Numbered {
			line.New = max(p.hunk.New.Start, 1) + p.after - 1
		}
	}
	p.hunk.Lines = append(p.hunk.Lines, line)
}

func (p *parser) endHunk() {
	hunk := p.hunk
	p.hunk = nil
	if hunk == nil {
		return
	}
	// Blank lines beyond the declared length only separate hunks, so they are dropped.
	for n := len(hunk.Lines); n > 0 && p.before > hunk.Old.Count && hunk.Lines[n-1].Mark == Context && hunk.Lines[n-1].Text == ""; n-- {
		hunk.Lines, p.before = hunk.Lines[:n-1], p.before-1
	}
	p.file().Hunks = append(p.file().Hunks, *hunk)
}
