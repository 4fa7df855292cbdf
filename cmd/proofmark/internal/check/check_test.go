package check

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/exit"
	"github.com/proofmark/proofmark/cmd/proofmark/internal/report"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/rule"
	"github.com/proofmark/proofmark/internal/sample"
	"github.com/proofmark/proofmark/internal/textfile"
)

func TestOversizedStdinComesBackWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	text := strings.Repeat("x", textfile.MaxSize+5000)
	var stdout bytes.Buffer
	err := Run(t.Context(), Options{Paths: []string{"-"}, Fix: true, Stdin: strings.NewReader(text), Stdout: &stdout, Stderr: io.Discard})
	if code, _ := exit.Of(err); code != exit.Input || stdout.String() != text {
		t.Errorf("%v, with %d of %d bytes", err, stdout.Len(), len(text))
	}
}

func TestLostOutputIsNotSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	reader, closed := io.Pipe()
	reader.Close()
	if code, unshown := exit.Of(Run(t.Context(), Options{Stdout: closed, Stderr: io.Discard})); code != exit.Input || unshown == nil {
		t.Errorf("%v, %v", code, unshown)
	}
}

func BenchmarkThousandDocuments(b *testing.B) {
	b.Chdir(b.TempDir())
	var size int64
	for i := range 1000 {
		path, text := fmt.Sprintf("%02d/%d.md", i/25, i), sample.SectionDoc(i, 5000)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
		size += int64(len(text))
	}
	b.SetBytes(size)
	options := Options{Kind: kind.Section, Format: report.JSON, FailOn: rule.Error, Stdout: io.Discard, Stderr: os.Stderr}
	for b.Loop() {
		if code, _ := exit.Of(Run(b.Context(), options)); code > exit.Findings {
			b.Fatal(code)
		}
	}
}
