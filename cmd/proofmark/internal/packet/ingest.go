package packet

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/reply"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/review"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/kind/pr/audit"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/terminal"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// IngestOptions are the argument and flags of `proofmark packet ingest`.
type IngestOptions struct {
	Reply        string
	Packet       string
	FailOnReview bool
}

type ingestion struct {
	*project.Project
	folder, root, reviewer string
}

// reviewed is a document with its findings, ready to be stored.
type reviewed struct {
	file     *textfile.File
	store    string
	semantic string // the path of the pipeline's copy, or ""
	findings []review.Finding
	lines    []string // to print
}

// Ingest stores a reply's findings. Its error carries the exit code.
func Ingest(p *project.Project, options IngestOptions) error {
	path := p.Dir.Abs(options.Reply)
	if _, err := os.Stat(path); err != nil {
		return exit.With(exit.Input, textfile.Failure(path, err))
	}
	folder := p.Dir.Abs(cmp.Or(options.Packet, filepath.Dir(path)))
	m, err := readManifest(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; name the packet's folder with --packet", err)
	}
	if err != nil {
		return exit.With(exit.Input, err)
	}
	answer, err := reply.Read(path, &reply.Packet{PromptHash: m.PromptHash, HasPage: func(name string) bool { return m.find(name) >= 0 }})
	if err != nil {
		return err
	}
	in := &ingestion{p, folder, projectOf(p, m, folder), strings.TrimSpace(answer.Model)}
	byPage := make([][]reply.Finding, len(m.Pages))
	for _, finding := range answer.Findings {
		at := m.find(finding.Page)
		byPage[at] = append(byPage[at], finding)
	}

	// Everything is read before anything is written.
	var documents []*reviewed
	for i, page := range m.Pages {
		document, err := in.anchor(page, byPage[i])
		switch {
		case errors.Is(err, fs.ErrNotExist) && byPage[i] == nil:
			continue
		case errors.Is(err, fs.ErrNotExist):
			return exit.With(exit.Input, fmt.Errorf("%w; the packet is of the project %q, so run this there", err, m.Package))
		case err != nil:
			return exit.With(exit.Input, err)
		}
		documents = append(documents, document)
	}
	var lines []string
	for _, document := range documents {
		if err := document.save(in.reviewer); err != nil {
			return exit.With(exit.Input, err)
		}
		lines = append(lines, document.lines...)
	}
	count := len(lines)
	lines = append(lines, fmt.Sprintf("Stored %s by %s on %s.", rule.Count(count, "finding"), rule.Excerpt(in.reviewer), rule.Count(len(documents), "page")))
	if len(answer.Proposals) > 0 {
		lines = append(lines, "The reply proposes "+rule.Count(len(answer.Proposals), "rule")+"; see 'proofmark rules propose'.")
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(p.Stdout, terminal.Printable(line)); err != nil {
			return exit.With(exit.Input, err)
		}
	}
	if options.FailOnReview && count > 0 {
		return exit.Findings
	}
	return nil
}

func (d *reviewed) save(reviewer string) error {
	if err := review.Save(d.store, reviewer, d.findings); err != nil || d.semantic == "" {
		return err
	}
	return textfile.Retry(d.writeSemantic)
}

// projectOf returns the current project, unless the one that made the packet has more of its documents.
func projectOf(p *project.Project, m *manifest, folder string) string {
	documentsIn := func(root string) (count int) {
		for _, page := range m.Pages {
			if _, err := os.Stat(page.pathIn(root)); err == nil {
				count++
			}
		}
		return count
	}
	here := p.Root(p.Dir.Path, p.Dir.Path)
	last, _ := readSnapshot(filepath.Dir(folder)) // it is only a hint
	origin := cmp.Or(last.Root, p.Root(folder, here))
	if documentsIn(origin) > documentsIn(here) {
		return origin
	}
	return here
}

// anchor looks a page's findings up in its document as that is now.
func (in *ingestion) anchor(page entry, findings []reply.Finding) (*reviewed, error) {
	path := page.pathIn(in.root)
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	doc, err := markdown.DialectOf(path).Parse(file.Text)
	if err != nil {
		return nil, textfile.Failure(path, err)
	}
	document := &reviewed{file: file, store: in.storeOf(path)}
	if _, err := review.Read(document.store); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	document.semantic, err = in.semanticPath(path)
	if err != nil {
		return nil, err
	}
	asPacked := ""
	if hash(file.Text) != page.Hash {
		in.Log.Notice(in.Dir.Show(path) + " has changed since the packet was made")
		if packed, err := textfile.Read(filepath.Join(in.folder, page.pageFile())); err == nil {
			asPacked = packed.Text
		}
	}
	quotes, seen := review.Quotes{Doc: doc}, map[review.Finding]bool{}
	own, _ := in.Engine.TeamRules(filepath.Dir(path)) // check reports the broken ones
	for _, f := range findings {
		evidence := strings.TrimSpace(f.Evidence)
		span, found := quotes.Find(evidence)
		stored := review.Finding{
			Reviewer: in.reviewer, Rule: codeOf(f.Rule, own), Severity: f.Severity, Message: f.Message,
			Object: f.Object, Dimension: f.Dimension, Evidence: evidence, Verified: found,
		}
		mended := !found && evidence != "" && strings.Contains(asPacked, evidence)
		if mended || seen[stored] {
			continue
		}
		seen[stored] = true
		message := strings.Join(strings.Fields(f.Message), " ")
		if !found {
			span = doc.TitleSpan()
			if evidence != "" {
				message += " (unverified: " + rule.Quote(evidence) + " is not in the document)"
			}
		}
		at := doc.Mapper().Position(span.Start, source.CodePoints)
		document.findings = append(document.findings, stored)
		document.lines = append(document.lines, fmt.Sprintf("%s:%d:%d: info %s: %s", in.Dir.Show(path), at.Line+1, at.Column+1, stored.Rule, message))
	}
	return document, nil
}

// storeOf returns the file in which the engine will look for a document's reviews.
func (in *ingestion) storeOf(document string) string {
	folder := filepath.Dir(document)
	fallback := in.root
	if !repo.Within(fallback, folder) {
		fallback = folder
	}
	return review.Path(cmp.Or(in.Engine.Files.Nearest(folder, review.Dir), in.Root(folder, fallback)), document)
}

var semanticName = lazy.Regexp(`^SEMANTIC_[A-Z0-9_]{1,55}$`)

func codeOf(named string, own []*engine.TeamRule) string {
	code := strings.ToUpper(strings.TrimSpace(named))
	if semanticName().MatchString(code) || kind.Catalog.Find(code) != nil ||
		slices.ContainsFunc(own, func(each *engine.TeamRule) bool { return each.Rule.Code == code }) ||
		slices.ContainsFunc(audit.ManualItems, func(item audit.Item) bool { return item.Code == code }) {
		return code
	}
	return review.ProposedCode
}
