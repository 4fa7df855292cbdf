package kind

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
)

// Detect tells a document's kind from its path, which may be empty, and its content.
func Detect(doc *markdown.Document, path string, headings pipeline.Headings, tiers writeup.Tiers) Kind {
	_, inPipeline := pipeline.Locate(path)
	switch {
	case inPipeline:
		return Section
	case isPRTemplate(path):
		return General
	// The name goes before the content: PR bodies have a Summary, and cite files too.
	case IsPRBodyName(filepath.Base(path)):
		return PR
	case looksLikeWriteup(doc, tiers):
		return Writeup
	case looksLikeSection(doc, headings):
		return Section
	case hasCitationIndex(doc):
		return PR
	}
	return General
}

var prFileName = lazy.Regexp(
	`(?i)^(?:pr[-_](?:body|description).*\.(?:md|markdown)|pull[-_]request\.(?:md|markdown)|pullreq[-_]editmsg)$`)

// IsPRBodyName reports whether a file name is one that PR bodies are saved under.
func IsPRBodyName(name string) bool { return prFileName.MatchString(name) }

var prTemplateName = lazy.Regexp(`(?i)^(?:pr|pull|pullreq|pullrequest)(?:[-_. ].*)?template`)

func isPRTemplate(path string) bool {
	return prTemplateName.MatchString(filepath.Base(path)) || strings.EqualFold(filepath.Base(filepath.Dir(path)), "PULL_REQUEST_TEMPLATE")
}

// looksLikeWriteup does not go by a tier that is also GitHub's, such as "important": any README may have that.
func looksLikeWriteup(doc *markdown.Document, tiers writeup.Tiers) bool {
	return slices.ContainsFunc(doc.Blocks, func(block markdown.Block) bool {
		return block.Kind == markdown.Alert && tiers.Index(block.Info) >= 0 && !slices.Contains(markdown.GitHubAlerts, strings.ToUpper(block.Info))
	}) && slices.ContainsFunc(doc.Blocks, writeup.IsDiff)
}

func looksLikeSection(doc *markdown.Document, headings pipeline.Headings) bool {
	hasSummary := doc.FindHeading(2, headings.SummaryNames()...) != nil
	hasPurpose := doc.FindHeading(2, headings.PurposeNames()...) != nil
	if !hasSummary && !hasPurpose {
		return false
	}
	for _, ref := range doc.FootnoteRefs {
		if ref.Label.IsSource() {
			return true
		}
	}
	for _, def := range doc.FootnoteDefs {
		if def.Label.IsSource() {
			return true
		}
	}
	return len(doc.FileTags) > 0 || hasSummary && hasPurpose && hasCOBOLName(doc)
}

// cobolName leaves out UTF-8, ADR-012 and READ-ONLY, which any design note may hold.
var cobolName = lazy.Regexp(
	`^(?:(?:WS|LK|LS|FD|WK)-[A-Z0-9-]+|[A-Z]?\d{3,}-[A-Z]{2,}[A-Z0-9-]*|[A-Z]{2,}\d*(?:-[A-Z]{2,}\d*){2,})$`)

func hasCOBOLName(doc *markdown.Document) bool {
	for _, word := range doc.Words() {
		if word.Shape.Has(markdown.HasHyphen) && !word.Shape.Has(markdown.HasLower) {
			if name := word.In(doc.Text); cobolName.MatchString(name) && strings.Trim(name, "YMDHS-") != "" {
				return true
			}
		}
	}
	return false
}

var sourceTag = lazy.Regexp(`\[SRC-\d+\]`)

// hasCitationIndex looks for a [SRC-N] tag, and a table that starts with the columns Tag and File.
func hasCitationIndex(doc *markdown.Document) bool {
	if !strings.Contains(doc.Text, "[SRC-") {
		return false
	}
	tagged, indexed, previous := false, false, ""
	for _, run := range doc.Runs {
		if run.Kind != markdown.Text {
			continue
		}
		// The label of a Markdown link leaves its brackets outside the run.
		tagged = tagged || sourceTag.MatchString(doc.Text[max(run.Start-1, 0):min(run.End+1, len(doc.Text))])
		if text := strings.TrimSpace(run.In(doc.Text)); text != "" && run.Context.Has(markdown.InTableHeader) {
			indexed = indexed || strings.EqualFold(previous, "Tag") && strings.EqualFold(text, "File")
			previous = text
		}
	}
	return tagged && indexed
}

// IsMarkdown reports whether a file is a document, by its name.
func IsMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc"}, strings.ToLower(filepath.Ext(name)))
}
