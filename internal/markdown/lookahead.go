package markdown

import "strings"

// lookahead searches for the ends of site syntax. Its budget keeps the time in proportion to the
// text, even when thousands of constructs are opened and none is closed.
type lookahead struct {
	text   string
	budget int // in bytes
}

func newLookahead(text string) lookahead { return lookahead{text, 1<<20 + 8*len(text)} }

// scanner reads a construct at the start of text. It returns how far it read, even if it found no end.
type scanner func(text string) (read int, found bool)

// length returns the length of the construct at start, or 0 if that does not end by limit.
func (l *lookahead) length(start, limit int, scan scanner) int {
	read, found := scan(l.text[start:min(limit, start+l.budget)])
	l.budget -= read
	if !found {
		return 0
	}
	return read
}

// between scans from an opener, which the caller has seen, through the next closer.
func between(opener, closer string) scanner {
	return func(text string) (int, bool) {
		rest := text[min(len(opener), len(text)):]
		at := strings.Index(rest, closer)
		if at < 0 {
			return len(text), false
		}
		return len(opener) + at + len(closer), true
	}
}

// throughLine scans to the end of the first later line for which closes, given the trimmed line, is true.
func throughLine(closes func(line string) bool) scanner {
	return func(text string) (int, bool) {
		read := 0
		for line := range strings.Lines(text) {
			if read > 0 && closes(strings.TrimSpace(line)) {
				return read + len(strings.TrimRight(line, " \t\r\n")), true
			}
			read += len(line)
		}
		return read, false
	}
}
