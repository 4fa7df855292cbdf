package check

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

func TestOversizedStdinComesBackWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	text := strings.Repeat("x", textfile.MaxSize+5000)
	var stdout bytes.Buffer
	err := runWith(t, strings.NewReader(text), &stdout, Options{Paths: []string{"-"}, Fix: true})
	if code, _ := exit.Of(err); code != exit.Input || stdout.String() != text {
		t.Errorf("%v, with %d of %d bytes", err, stdout.Len(), len(text))
	}
}

func TestLostOutputIsNotSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	reader, closed := io.Pipe()
	reader.Close()
	if code, unshown := exit.Of(runWith(t, nil, closed, Options{})); code != exit.Input || unshown == nil {
		t.Errorf("%v, %v", code, unshown)
	}
}

func runWith(t *testing.T, stdin io.Reader, stdout io.Writer, options Options) error {
	p, err := project.Open(kind.Catalog, stdin, stdout, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Engine.Close()
	return Run(t.Context(), p, options)
}
