package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	quietStart  = 500 * time.Millisecond // a run that ends sooner shows nothing
	redrawEvery = 100 * time.Millisecond
)

// Activity is a line on a terminal that counts the files of a run whose total is not known.
// It is redrawn in the background, so it also moves while one file takes long.
type Activity struct {
	out     io.Writer
	stop    chan struct{}
	drawing sync.WaitGroup

	mu    sync.Mutex
	done  int
	width int // of what is on the line
}

// NewActivity starts a line that draws nothing unless w is a terminal. The caller must stop it.
func NewActivity(w io.Writer) *Activity {
	a := &Activity{out: w, stop: make(chan struct{})}
	if Is(w) {
		a.drawing.Go(a.draw)
	}
	return a
}

func (a *Activity) draw() {
	start := time.Now()
	for wait := quietStart; ; wait = redrawEvery {
		select {
		case <-a.stop:
			return
		case <-time.After(wait):
		}
		a.mu.Lock()
		line := fmt.Sprintf("Checking... %d done, %d s", a.done, int(time.Since(start).Seconds()))
		a.width = len(line)
		fmt.Fprint(a.out, "\r"+line)
		a.mu.Unlock()
	}
}

// Step counts one file, and keeps the line empty while write prints whole lines about it.
func (a *Activity) Step(write func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.done++
	clearLine(a.out, &a.width)
	return write()
}

// Stop removes the line.
func (a *Activity) Stop() {
	close(a.stop)
	a.drawing.Wait()
	clearLine(a.out, &a.width)
}

func clearLine(out io.Writer, width *int) {
	if *width > 0 {
		fmt.Fprint(out, "\r"+strings.Repeat(" ", *width)+"\r")
		*width = 0
	}
}
