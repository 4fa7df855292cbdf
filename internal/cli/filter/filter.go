// Package filter passes a document from standard input to standard output, for --fix.
package filter

import (
	"bytes"
	"io"

	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Filter never loses its input, since an editor replaces its buffer with the output. Whatever goes wrong,
// and however much was read by then, all of it comes out again.
type Filter struct {
	input    io.Reader
	consumed bytes.Buffer
	output   io.Reader
}

// New reads nothing yet.
func New(input io.Reader) *Filter {
	f := &Filter{input: input}
	f.output = io.MultiReader(&f.consumed, input)
	return f
}

// Read reads the document under the given name.
func (f *Filter) Read(name string) (*textfile.File, error) {
	content, err := textfile.ReadFrom(name, io.TeeReader(f.input, &f.consumed))
	if err == nil {
		f.output = &f.consumed // a terminal would wait for a second end of input
	}
	return content, err
}

// Rewrite makes text, in the encoding of what was read, the output.
func (f *Filter) Rewrite(content *textfile.File, text string) error {
	data, err := content.Encoding.Encode(text)
	if err != nil {
		return textfile.Failure(content.Path, err)
	}
	f.output = bytes.NewReader(data)
	return nil
}

// Flush writes the output.
func (f *Filter) Flush(w io.Writer) error {
	_, err := io.Copy(w, f.output)
	return err
}
