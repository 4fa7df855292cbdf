package pipeline

import (
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var (
	sourceFileLine = lazy.Regexp(`(?i)^source file ?: ?([^\s{}<>|]*[^\s{}<>|.,;])(?:[.,;]?(?: |$))`)
	sourceFolder   = lazy.Regexp(`(?i)^[\w$#@-]+\.(?:cbl|cob|cobol|cpy|copy|jcl|prc|proc|bms|pco|sqb)$`)
)

// OwnSource returns the file that a document is about, from its "Source file:" line or its
// folder's name, or "" when it does not say.
func OwnSource(doc *markdown.Document, path string) string {
	if declared := declaredSource(doc); declared != "" {
		return declared
	}
	if location, ok := Locate(path); ok && strings.Contains(location.Source, ".") {
		return location.Source
	}
	if folder := filepath.Base(filepath.Dir(path)); sourceFolder().MatchString(folder) {
		return folder
	}
	return ""
}

// declaredSource gives up on a document that declares several sources.
func declaredSource(doc *markdown.Document) string {
	const label = "source file"
	found := ""
	for _, run := range doc.Runs {
		if run.Kind != markdown.Text || run.Len() < len(label) {
			continue
		}
		if text := strings.TrimSpace(run.In(doc.Text)); len(text) < len(label) || text[0]|0x20 != 's' || !strings.EqualFold(text[:len("source")], "source") {
			continue
		}
		line := source.Span{Start: run.Start, End: source.LineEnd(doc.Text[:min(run.Start+1024, len(doc.Text))], run.Start)}
		match := sourceFileLine().FindStringSubmatch(doc.Plain(line))
		if match == nil {
			continue
		}
		name := match[1]
		// Only backticks show where a path with spaces ends.
		for _, code := range doc.RunsIn(line) {
			if whole := strings.TrimSpace(code.In(doc.Text)); code.Kind == markdown.Code && strings.HasPrefix(whole, name) {
				name = whole
				break
			}
		}
		if !strings.ContainsAny(name, `./\`) {
			continue
		}
		if found != "" && found != name {
			return ""
		}
		found = name
	}
	return found
}
