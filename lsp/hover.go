package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/rule"
	"github.com/proofmark/proofmark/internal/source"
)

// hover explains the rules of the findings under the cursor, the narrowest first.
func (s *server) hover(params *protocol.HoverParams) (any, error) {
	return s.withFindings(s.snapshot(params.TextDocument.URI), func(_ context.Context, c *checked) (any, error) {
		findings := c.result.FindingsAt(source.At(c.positions.offset(params.Position)))
		if len(findings) == 0 {
			return nil, nil
		}
		slices.SortStableFunc(findings, func(a, b *rule.Finding) int { return a.Len() - b.Len() })
		var pages []string
		for _, finding := range findings {
			if page := "**" + finding.Rule.Code + "**: " + finding.Rule.Explain(); !slices.Contains(pages, page) {
				pages = append(pages, page)
			}
		}
		format := protocol.MarkupKindMarkdown
		if offered := s.client.TextDocument.Hover.ContentFormat; len(offered) > 0 && !slices.Contains(offered, format) {
			format = protocol.MarkupKindPlainText
		}
		return &protocol.Hover{
			Contents: &protocol.MarkupContent{Kind: format, Value: strings.Join(pages, "\n---\n\n")},
			Range:    new(c.positions.rangeOf(findings[0].Span)),
		}, nil
	}), nil
}
