package repo

import "errors"

// ErrPending says that a quick check does not have an answer yet.
var ErrPending = errors.New("not known yet")

type answer struct {
	version string
	ready   chan struct{}
	value   any
	err     error
	// older is the last finished answer, which quick checks use meanwhile so that findings do not flicker.
	older *answer
}

func (a *answer) isReady() bool {
	select {
	case <-a.ready:
		return true
	default:
		return false
	}
}

// remember returns the answer to a slow question, working it out once per version.
func remember[T any](w *Workspace, question, version string, compute func() (T, error)) (value T, err error) {
	r := w.root
	r.mu.Lock()
	a := r.answers.Get(question)
	finished, fresh := a, a != nil && a.version == version
	if a != nil && !a.isReady() {
		finished = a.older
	}
	if !fresh && !w.quick {
		a = &answer{version: version, ready: make(chan struct{}), older: finished, err: errors.New("reading the repository failed")}
		r.answers.Set(question, a)
	}
	r.mu.Unlock()

	switch {
	case w.quick:
		w.Pending = w.Pending || !fresh || finished != a
		if finished == nil {
			return value, ErrPending
		}
		a = finished
	case !fresh:
		defer func() { // also after a panic, which must not leave others waiting
			r.mu.Lock()
			defer r.mu.Unlock()
			a.older = nil
			close(a.ready)
		}()
		a.value, a.err = compute()
	default:
		select {
		case <-a.ready:
		case <-w.ctx.Done():
			return value, w.ctx.Err()
		}
	}
	value, _ = a.value.(T)
	return value, a.err
}
