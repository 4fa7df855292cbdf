package lsp

import (
	"context"
	"fmt"
	"os"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/proofmark/proofmark/internal/kind/pr/prdraft"
)

// draftPR writes a PR body in a folder, or at the top of a document's project, and returns its URI.
func (s *server) draftPR(key uri.URI, _ []string) (any, error) {
	dir := pathOf(key)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		if err != nil && s.snapshot(key) == nil {
			return nil, invalidParams("%s is no folder, file or open document", key)
		}
		var at place
		s.locked(func() { at = s.placeOf(dir) })
		dir = at.root()
		if dir == "" {
			return nil, fmt.Errorf("%s is in no project; open the folder of a git repository first", key)
		}
	}
	return job(func(ctx context.Context) (any, error) {
		s.reload() // the last commit may be newer than the last poll
		path, notes, err := prdraft.Write(ctx, s.engine, dir, "", "")
		if err != nil {
			return nil, err
		}
		for _, note := range notes {
			s.show(protocol.MessageTypeInfo, "%s", note)
		}
		return string(uri.File(path)), nil
	}), nil
}
