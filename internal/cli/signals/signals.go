// Package signals ends the process between writes, and never in the middle of one.
package signals

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

var onFirst atomic.Pointer[context.CancelFunc]

// Watch holds back the signals that ask a process to end until no temporary file exists.
func Watch() {
	received := make(chan os.Signal, 1)
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(received, each)
		}
	}
	go func() {
		last := <-received
		if cancel := onFirst.Load(); cancel != nil {
			(*cancel)()
			last = <-received
		}
		signal.Stop(received) // one more kills, should the disk hang
		textfile.Halt()
		// A shell leaves its loop only if the signal itself ended the command.
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(last) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(int(exit.Interrupted))
	}()
}

// Context is for a command that has more to clear up. The first signal then only cancels the context.
func Context(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	onFirst.Store(&cancel)
	return ctx
}

// SurviveClosedPipe is for a command that prints while it writes files. Printing to a reader that has
// gone, such as head, then fails instead of killing the process.
func SurviveClosedPipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
