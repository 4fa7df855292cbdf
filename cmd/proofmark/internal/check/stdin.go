package check

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/walk"
	"github.com/proofmark/proofmark/internal/textfile"
)

const unnamed = "<stdin>"

func (r *run) checkStdin(ctx context.Context) error {
	file := walk.File{Name: unnamed}
	if r.StdinName != "" {
		file = r.walker.Named(r.StdinName)
	} else {
		file.Config, file.ConfigErr = r.walker.Config(r.walker.Dir.Path)
	}

	// An editor replaces its buffer with our output. So whatever goes wrong, and however much of the
	// input was read by then, all of it comes out again.
	var consumed bytes.Buffer
	output := io.MultiReader(&consumed, r.Stdin)
	read := func() (*textfile.File, error) {
		content, err := textfile.ReadFrom(file.Name, io.TeeReader(r.Stdin, &consumed))
		if err == nil {
			output = &consumed // a terminal would wait for a second end of input
		}
		return content, err
	}
	save := func(content *textfile.File, text string) error {
		data, err := content.Encoding.Encode(text)
		if err != nil {
			return textfile.Failure(file.Name, err)
		}
		output = bytes.NewReader(data)
		return nil
	}
	result := r.process(ctx, file, read, save)
	if r.Fix {
		if _, err := io.Copy(r.Stdout, output); err != nil {
			return cannotWrite(err)
		}
	}
	return r.publish(slices.Values([]outcome{result}))
}
