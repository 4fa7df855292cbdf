package repo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/proofmark/proofmark/internal/text/textfile"
)

// objectReader is one long-lived `git cat-file --batch`.
type objectReader struct {
	dir    string
	closed atomic.Bool

	mu      sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

type object struct {
	id, kind string
	data     []byte
}

// read returns the object that a name such as "commit:path" stands for, or [fs.ErrNotExist].
func (o *objectReader) read(name string) (object, error) {
	if strings.ContainsAny(name, "\r\n\x00") { // the stream takes a name on a line
		id, err := runGit(o.dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
		if err != nil {
			return object{}, fs.ErrNotExist
		}
		name = strings.TrimSpace(id)
	}
	defer o.stopIfClosed()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.process == nil {
		if err := o.start(); err != nil {
			return object{}, err
		}
	}
	found, err := o.exchange(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		o.stop() // the stream is out of step, and the next read starts afresh
	}
	return found, err
}

func (o *objectReader) start() error {
	process := gitCommand(context.Background(), o.dir, "cat-file", "--batch")
	ask, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); errors.Is(err, exec.ErrNotFound) {
		return ErrNoGit
	} else if err != nil {
		return err
	}
	o.process, o.ask, o.answers = process, ask, bufio.NewReaderSize(answers, 64<<10)
	return nil
}

var errUnreadable = errors.New("git could not read an old version, as happens in a partial clone")

func (o *objectReader) exchange(name string) (object, error) {
	if _, err := fmt.Fprintln(o.ask, name); err != nil {
		return object{}, errUnreadable
	}
	header, err := o.answers.ReadString('\n')
	if err != nil {
		return object{}, errUnreadable
	}
	fields := strings.Fields(header)
	size, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil || len(fields) != 3 { // "missing" or "ambiguous"
		return object{}, fs.ErrNotExist
	}
	if size > textfile.MaxSize {
		return object{}, textfile.ErrTooLarge
	}
	data := make([]byte, size+len("\n"))
	if _, err := io.ReadFull(o.answers, data); err != nil {
		return object{}, errUnreadable
	}
	return object{fields[0], fields[1], data[:size]}, nil
}

// Close does not wait for a slow git. A check that is under way can still read, and then stops git itself.
func (o *objectReader) Close() error {
	o.closed.Store(true)
	o.stopIfClosed()
	return nil
}

func (o *objectReader) stopIfClosed() {
	if o.closed.Load() && o.mu.TryLock() {
		defer o.mu.Unlock()
		o.stop()
	}
}

func (o *objectReader) stop() {
	if o.process != nil {
		// It only reads, so nothing is lost; and it may be in the middle of writing a huge file.
		_ = o.process.Process.Kill()
		_ = o.process.Wait()
		o.process = nil
	}
}
