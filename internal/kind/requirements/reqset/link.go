package reqset

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/claim/citation"
)

// LinksOf returns an artifact's links to Markdown files, each named by the absolute path that it leads to.
func LinksOf(a *Artifact) []Named {
	var links []Named
	for _, link := range a.Doc.Links {
		cited, ok := citation.ReadURL(a.Doc.Text, link.Destination)
		if ok && !link.ByReference && cited.Form == citation.Link && strings.EqualFold(path.Ext(cited.Path), ".md") && !path.IsAbs(cited.Path) {
			links = append(links, Named{link.Destination, filepath.Join(filepath.Dir(a.Path), filepath.FromSlash(cited.Path))})
		}
	}
	return links
}
