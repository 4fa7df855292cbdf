// Package pr does the work of the pr commands.
package pr

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/exit"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/filter"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/report"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/terminal"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/workdir"
	"github.com/proofmark/proofmark/internal/engine"
	"github.com/proofmark/proofmark/internal/prdraft"
	"github.com/proofmark/proofmark/internal/textfile"
)

// Session is one run of a command, in the current folder.
type Session struct {
	stdin  *filter.Filter
	stdout io.Writer
	log    report.Log
	dir    workdir.Dir
	engine *engine.Engine
}

// Open starts a session, which must be closed.
func Open(stdin io.Reader, stdout, stderr io.Writer) (*Session, error) {
	dir, err := workdir.Current()
	if err != nil {
		return nil, exit.With(exit.Input, err)
	}
	return &Session{filter.New(stdin), stdout, report.Log{Out: stderr, Dir: dir}, dir, engine.New()}, nil
}

// Close stops git.
func (s *Session) Close() { s.engine.Close() }

func (s *Session) print(line string) error {
	_, err := fmt.Fprintln(s.stdout, terminal.Printable(line))
	return exit.With(exit.Input, err)
}

// Draft writes a first version of the branch's PR body, and prints its path.
func (s *Session) Draft(ctx context.Context, base, id string) error {
	path, notes, err := prdraft.Write(ctx, s.engine, s.dir.Path, base, id)
	if _, ofFile := errors.AsType[*textfile.Error](err); ofFile {
		return exit.With(exit.Input, err)
	} else if err != nil {
		return err
	}
	for _, note := range notes {
		s.log.Notice(note)
	}
	return s.print(s.dir.Show(path))
}
