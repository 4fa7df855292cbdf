package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/dev/sample"
)

// documents are the texts to make copies of. With none, each is generated.
type documents []string

func readDocuments(folder string) (texts documents, err error) {
	if folder == "" {
		return nil, nil
	}
	err = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(filepath.Ext(path), ".md") {
			return err
		}
		text, err := os.ReadFile(path)
		if len(text) > 0 {
			texts = append(texts, string(text))
		}
		return err
	})
	if err == nil && texts == nil {
		err = fmt.Errorf("%s has no Markdown files", folder)
	}
	return texts, err
}

func (d documents) nth(n int) string {
	if d == nil {
		return sample.SectionDoc(n, 5000)
	}
	return d[n%len(d)]
}

// ofSize returns one document of about size bytes.
func (d documents) ofSize(size int) string {
	if d == nil {
		return sample.SectionDoc(1, size)
	}
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		text.WriteString(d.nth(n) + "\n")
	}
	return text.String()[:strings.LastIndexByte(text.String()[:size], '\n')+1]
}

// oneLine returns about size bytes with no line break.
func (d documents) oneLine(size int) string {
	if d == nil {
		return sample.Sentences(size)
	}
	return "Text: " + strings.Join(strings.Fields(d.ofSize(size)), " ")
}

// project writes count documents, 25 to a folder, beside the COBOL that generated ones cite.
func (b *bench) project(count int, text func(n int) string) (folder string, size int64, err error) {
	folder, err = os.MkdirTemp(b.scratch, "project")
	if err != nil {
		return "", 0, err
	}
	for n := range count {
		content := text(n)
		if err := write(filepath.Join(folder, documentPath(n)), content); err != nil {
			return "", 0, err
		}
		size += int64(len(content))
	}
	return folder, size, write(filepath.Join(folder, sample.ProgramPath), sample.Program())
}

func documentPath(n int) string { return fmt.Sprintf("docs/%03d/%d.md", n/25, n) }

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
