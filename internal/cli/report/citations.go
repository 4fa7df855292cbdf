package report

import (
	"fmt"
	"io"

	"github.com/proofmark/proofmark/internal/text/terminal"
)

// Match is how a citation leads to the file that was asked about.
type Match string

// The matches.
const (
	AsWritten Match = "written"
	Moved     Match = "moved"
	Ambiguous Match = "ambiguous"
)

// Citation is a place in a document that cites a file.
type Citation struct {
	Path         string
	Line, Column int
	Text         string
	Match        Match
}

// WriteCitations lists citations as JSON, or else as text.
func WriteCitations(w io.Writer, format Format, citations []Citation) error {
	appendAs := appendCitationsText
	if format == JSON {
		appendAs = appendCitationsJSON
	}
	_, err := w.Write(appendAs(nil, citations))
	return err
}

func appendCitationsText(out []byte, citations []Citation) []byte {
	for _, c := range citations {
		out = fmt.Appendf(out, "%s:%d:%d: %s", terminal.Printable(c.Path), c.Line, c.Column, terminal.Printable(c.Text))
		if c.Match != AsWritten {
			out = fmt.Append(out, " (", string(c.Match), ")")
		}
		out = append(out, '\n')
	}
	return out
}

func appendCitationsJSON(out []byte, citations []Citation) []byte {
	out = append(out, `{"version":1,"citations":[`...)
	for i, c := range citations {
		if i > 0 {
			out = append(out, ',')
		}
		out = AppendString(out, "\n"+` {"path":`, c.Path)
		out = fmt.Appendf(out, `,"line":%d,"column":%d`, c.Line, c.Column)
		out = AppendString(AppendString(out, `,"text":`, c.Text), `,"match":`, string(c.Match))
		out = append(out, '}')
	}
	return append(out, "\n]}\n"...)
}
