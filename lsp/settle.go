package lsp

import (
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
)

func (c *checked) isPending() bool { return c != nil && c.result != nil && c.result.Reads.IsPending() }

// settle follows a quick check that lacked git's answers with a full one. A document has one at a
// time, always of its latest text, so a slow git piles up no work.
func (s *server) settle(doc *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc.settling {
		return
	}
	doc.settling = true
	s.spawn(func() {
		for snap := s.nextToSettle(doc, nil); snap != nil; snap = s.nextToSettle(doc, snap) {
			s.checkInFull(snap)
		}
	})
}

// nextToSettle returns nil, and ends the settling, when the current snapshot needs none or was just tried.
func (s *server) nextToSettle(doc *document, tried *snapshot) *snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	doc.settling = !doc.closed && doc.current != tried && doc.current.checked.Load().isPending()
	if !doc.settling {
		return nil
	}
	return doc.current
}

// checkInFull replaces a snapshot's outcome, and shows the new one if the editor has the old and they differ.
func (s *server) checkInFull(snap *snapshot) {
	quick := snap.checked.Load()
	in := quick.input
	in.Quick = false
	result, err := guarded(s, func() (*engine.Result, error) { return s.engine.Judge(s.ctx, in) })
	if err != nil {
		return // the server is ending, or the panic is in the log
	}
	s.logNews(snap.doc, result)
	snap.checked.Store(&checked{input: quick.input, configReads: quick.configReads, result: result, positions: quick.positions})
	if quick.result.Record == result.Record && slices.EqualFunc(quick.result.Findings, result.Findings, looksAlike) {
		return
	}
	shown := false
	s.locked(func() {
		doc := snap.doc
		shown = !doc.closed && doc.current == snap && doc.run.snap == snap
		if shown {
			s.startRun(doc)
		}
	})
	if shown {
		s.askForPull()
	}
}

func looksAlike(a, b rule.Finding) bool {
	return a.Span == b.Span && a.Rule == b.Rule && a.Severity == b.Severity && a.Message == b.Message
}
