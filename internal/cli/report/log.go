package report

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/proofmark/proofmark/internal/text/terminal"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// Log writes what is not a finding: errors and notices.
type Log struct {
	Out io.Writer
	Dir workdir.Dir
}

// Notice tells of something unusual that did not stop the command.
func (l Log) Notice(message string) { l.line("note: " + message) }

// Error shows each of the errors that err joins, with paths as in the rest of the output.
func (l Log) Error(err error) {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, each := range joined.Unwrap() {
			l.Error(each)
		}
		return
	}
	message, path := err.Error(), yamlfile.PathIn(err)
	if path != "" {
		message = strings.Replace(message, path, terminal.Printable(l.Dir.Show(path)), 1)
	}
	// Further lines, such as a suggestion or a stack, are indented: none can pass for a message of its own.
	first, rest, _ := strings.Cut(message, "\n")
	l.line(first)
	for line := range strings.Lines(rest) {
		line = strings.TrimSpace(line)
		if line != "" {
			fmt.Fprintln(l.Out, "  | "+terminal.Source(line))
		}
	}
}

func (l Log) line(text string) { fmt.Fprintln(l.Out, "proofmark: "+terminal.Printable(text)) }
