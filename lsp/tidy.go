package lsp

import "time"

// tidyUp keeps the server's memory, and the files that it polls, to what the open documents need. It waits
// for a close, or for a pause in the typing after the engine has learnt something new.
func (s *server) tidyUp() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	var size int
	for lastID := int64(0); ; {
		select {
		case <-ticker.C:
		case <-s.ctx.Done():
			return
		}
		isIdle := lastID == s.ids.Load()
		lastID = s.ids.Load()
		if s.untidy.Swap(false) || isIdle && s.engine.Size() > size {
			s.configs.age()
			s.engine.KeepOnly(s.useOpenDocuments)
			s.configs.sweep()
			size = s.engine.Size()
		}
	}
}

// useOpenDocuments checks them in full and shows nothing, which tells the caches what they need.
func (s *server) useOpenDocuments() {
	needed := map[*snapshot]bool{}
	s.locked(func() {
		for _, doc := range s.documents {
			needed[doc.current], needed[doc.run.snap] = true, true
		}
	})
	for snap := range needed {
		s.examine(s.ctx, snap, false)
	}
}
