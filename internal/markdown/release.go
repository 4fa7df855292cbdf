package markdown

import "sync"

// lists are the largest parts of a document, and a third of all that a check allocates.
type lists struct {
	blocks []Block
	runs   []Run
	words  []Word
}

var spareLists = sync.Pool{New: func() any { return new(lists) }}

// Release lets a later parse reuse the document's memory. It is optional. Nothing may use the
// document afterwards, nor its blocks, runs and words.
func (d *Document) Release() {
	spareLists.Put(&lists{d.Blocks[:0], d.Runs[:0], d.words[:0]})
	d.Blocks, d.Runs, d.words = nil, nil, nil
}
