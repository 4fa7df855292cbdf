package lsp

import (
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// watchers make a changed config count at once. Every other file is left to polling.
const watchers = `{"watchers":[{"globPattern":"**/.proofmark.{yaml,yml}"}]}`

const pollInterval = time.Second

// poll is for the clients that cannot watch files, like Neovim on Linux, and the files that no client watches.
func (s *server) poll() {
	s.everySecond(func() { _, _ = guarded(s, func() (any, error) { s.reload(); return nil, nil }) })
}

// everySecond returns when the server ends.
func (s *server) everySecond(work func()) {
	for ticks := time.Tick(pollInterval); ; work() {
		select {
		case <-ticks:
		case <-s.ctx.Done():
			return
		}
	}
}

// reload checks those documents again that have read a file which changed.
func (s *server) reload() {
	changed := s.engine.Cache.Apply(cache.Disk{})
	s.recheck(func(doc *document) bool {
		waitsForSave := doc.run.snap != doc.current
		return (changed || !waitsForSave) && doc.isAffected(changed)
	})
}

// isAffected reports whether a document's findings may be out of date. A check that is still under way may
// have read anything, so any change affects it. It needs s.mu.
func (doc *document) isAffected(anyChange bool) bool {
	shown := doc.run.snap.checked.Load()
	if anyChange && (shown == nil || shown.isPending()) {
		return true
	}
	return slices.ContainsFunc([]*checked{shown, doc.current.checked.Load()}, func(outcome *checked) bool {
		return outcome != nil && slices.ContainsFunc(outcome.reads(), (*cache.View).IsStale)
	})
}

// shareText tells the engine what a document has now, and checks the others that have read it. It needs s.mu,
// which keeps the texts in the order of the messages.
func (s *server) shareText(changed *document) {
	var change cache.Change = cache.Edit{Path: changed.path, Text: changed.current.text}
	if changed.closed || changed.current.lost {
		change = cache.Close{Path: changed.path}
	}
	if !s.engine.Cache.Apply(change) {
		return
	}
	others := 0
	for _, doc := range s.documents {
		if doc == changed || !doc.isAffected(true) {
			continue
		}
		isShown := doc.run.snap == doc.current // else it waits for a save
		s.renew(doc, doc.current.buffer)
		if isShown {
			others++
			s.rerun(doc)
		}
	}
	if others > 0 {
		s.askForPull()
	}
}

func (s *server) recheckAll() { s.recheck(func(*document) bool { return true }) }

func (s *server) recheck(isAffected func(*document) bool) {
	count := 0
	s.locked(func() {
		for _, doc := range s.documents {
			if isAffected(doc) {
				count++
				s.renew(doc, doc.current.buffer)
				s.startRun(doc)
			}
		}
	})
	if count > 0 {
		s.askForPull()
	}
}

// askForPull tells a client that pulls about results that no edit of its own has caused.
func (s *server) askForPull() {
	if s.client.pulls && s.client.Workspace.Diagnostics.RefreshSupport {
		s.ask(protocol.MethodWorkspaceDiagnosticRefresh, nil)
	}
}
