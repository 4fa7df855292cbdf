package check

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/text/textfile"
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
