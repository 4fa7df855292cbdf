package lsp

import (
	"sync"

	"go.lsp.dev/uri"
)

// brokenFiles remembers which problems with bundles, profiles and rule files the user has been shown.
// Many documents share such a file, and one message is enough for them all.
type brokenFiles struct {
	mu    sync.Mutex
	shown map[string]map[uri.URI]bool // the documents that met each problem
}

// news returns the problems not shown yet. One that a document no longer meets was mended, and is news if it returns.
func (b *brokenFiles) news(document uri.URI, problems []error) (messages []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown == nil {
		b.shown = map[string]map[uri.URI]bool{}
	}
	current := map[string]bool{}
	for _, problem := range problems {
		message := problem.Error()
		if b.shown[message] == nil {
			b.shown[message], messages = map[uri.URI]bool{}, append(messages, message)
		}
		current[message], b.shown[message][document] = true, true
	}
	for message, documents := range b.shown {
		if documents[document] && !current[message] {
			delete(b.shown, message)
		}
	}
	return messages
}

// forget drops a closed document. The last to have met a problem stays, so that it can still be seen to be mended.
func (b *brokenFiles) forget(document uri.URI) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, documents := range b.shown {
		if len(documents) > 1 {
			delete(documents, document)
		}
	}
}
