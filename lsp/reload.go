package lsp

import (
	"time"

	"go.lsp.dev/protocol"
)

// watchers make a changed config count at once. Every other file is left to polling.
const watchers = `{"watchers":[{"globPattern":"**/.proofmark.{yaml,yml}"}]}`

const pollInterval = time.Second

// poll is for the clients that cannot watch files, like Neovim on Linux, and the files that no client watches.
func (s *server) poll() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_, _ = guarded(s, func() (any, error) { s.reload(); return nil, nil })
		case <-s.ctx.Done():
			return
		}
	}
}

// reload checks the open documents again if a file that was read for them has changed.
func (s *server) reload() {
	if s.engine.Refresh() {
		s.recheckAll()
	}
}

func (s *server) recheckAll() {
	open := 0
	s.locked(func() {
		open = len(s.documents)
		for _, doc := range s.documents {
			s.renew(doc, doc.current.buffer)
			s.startRun(doc)
		}
	})
	if open > 0 {
		s.askForPull()
	}
}

// askForPull tells a client that pulls about results that no edit of its own has caused.
func (s *server) askForPull() {
	if s.client.pulls && s.client.Workspace.Diagnostics.RefreshSupport {
		s.ask(protocol.MethodWorkspaceDiagnosticRefresh, nil)
	}
}
