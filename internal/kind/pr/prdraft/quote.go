package prdraft

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/kind/pr/prbody"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/diff"
)

// Whatever comes from the repository is written as code, where it is neither markup nor the author's voice.

func code(name string) string { return prbody.CodeCell(visible(name)) }

// visible replaces control characters and bytes that are not UTF-8.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func fenced(language string, lines []string) string {
	const longest = 160
	for i, line := range lines {
		lines[i] = visible(strings.TrimSuffix(line, "\r"))
		if runes := []rune(lines[i]); len(runes) > longest {
			lines[i] = string(runes[:longest]) + "…"
		}
	}
	return markdown.Fenced(language, strings.Join(lines, "\n")+"\n")
}

func commitList(messages []string) string {
	const most = 40
	var lines []string
	for _, message := range messages[:min(len(messages), most)] {
		subject, _, _ := strings.Cut(message, "\n")
		lines = append(lines, subject)
	}
	if len(messages) > most {
		lines = append(lines, fmt.Sprintf("… and %d more", len(messages)-most))
	}
	return fenced("text", lines)
}

// diffExcerpt shows one hunk, for choice one that rewrites lines and fits whole. It is "" if no file has lines.
func diffExcerpt(files []diff.File) string {
	const most = 24
	var file *diff.File
	var hunk *diff.Hunk
	best := 0
	for i := range files {
		if pullrequest.IsGenerated(&files[i]) {
			continue
		}
		for j := range files[i].Hunks {
			each, score := &files[i].Hunks[j], 1
			if len(each.Lines) <= most {
				score += len(each.Lines) + most*min(each.Old.Count, each.New.Count, 1)
			}
			if score > best {
				file, hunk, best = &files[i], each, score
			}
		}
	}
	if hunk == nil {
		return ""
	}
	shown := diff.Hunk{Lines: hunk.Lines[:min(len(hunk.Lines), most)]}
	before, after := shown.Counts()
	side := func(prefix, path string) string {
		if path == "" {
			return "/dev/null"
		}
		return prefix + path
	}
	lines := []string{"--- " + side("a/", file.OldPath), "+++ " + side("b/", file.NewPath),
		fmt.Sprintf("@@ -%d,%d +%d,%d @@", hunk.Old.Start, before, hunk.New.Start, after)}
	for _, line := range shown.Lines {
		lines = append(lines, string(line.Mark)+line.Text)
	}
	return fenced("diff", lines)
}
