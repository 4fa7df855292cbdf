package render

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind/writeup/reviewpage"
	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/text/spelling"
	"github.com/proofmark/proofmark/internal/text/terminal"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

type output struct {
	Options
	*project.Project
	input *textfile.File
}

func (o output) writeStage(review *writeup.Review) error {
	data, err := json.MarshalIndent(stage(o.Emit, review), "", "  ")
	if err != nil {
		return err
	}
	return o.writeTo(cmp.Or(o.Output, standardStream), append(data, '\n'))
}

func (o output) writePage(page *reviewpage.Page, folder string) error {
	if o.Output != "" {
		return o.writeTo(o.Output, []byte(page.HTML))
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return exit.With(exit.Input, textfile.Failure(folder, err))
	}
	name := filepath.Base(o.input.Path)
	stem := filepath.Join(folder, "review-"+cmp.Or(slug(page.Title), slug(strings.TrimSuffix(name, filepath.Ext(name))), "page"))
	for path, next := stem+".html", 2; ; path, next = fmt.Sprintf("%s-%d.html", stem, next), next+1 {
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := textfile.Create(path, []byte(page.HTML)); !errors.Is(err, fs.ErrExist) {
			return o.announce(path, err)
		}
	}
}

func (o output) writeTo(name string, data []byte) error {
	if name == standardStream {
		_, err := o.Stdout.Write(data)
		return exit.With(exit.Input, err)
	}
	path := o.Dir.Abs(name)
	if target, err := os.Stat(path); err == nil && o.isInput(target) {
		return textfile.Failure(path, errors.New("is the write-up itself; give --output another file"))
	}
	return o.announce(path, textfile.Write(path, data))
}

// isInput sees through links, and through a redirection of standard input.
func (o output) isInput(target fs.FileInfo) bool {
	input, err := os.Stat(o.input.Path)
	if stream, ok := o.Stdin.(*os.File); ok && o.Input == standardStream {
		input, err = stream.Stat()
	}
	return err == nil && os.SameFile(input, target)
}

func (o output) announce(path string, err error) error {
	if err == nil {
		_, err = fmt.Fprintf(o.Stdout, "Wrote %s.\n", terminal.Printable(o.Dir.Show(path)))
	}
	return exit.With(exit.Input, err)
}

// slug leaves out a leading "Review", which the file's name has already.
func slug(title string) string {
	return strings.TrimSuffix(strings.TrimPrefix(spelling.Slug(title)+"-", "review-"), "-")
}
