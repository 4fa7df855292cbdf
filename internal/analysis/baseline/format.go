package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/source"
)

const formatVersion = 1

// encode writes one entry to a line, and no totals, so that git can merge changes to different documents.
func encode(entries []entry) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", formatVersion)
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, e := range slices.SortedFunc(slices.Values(entries), compare) {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		_ = encoder.Encode(e) // strings into a buffer cannot fail
		out.Truncate(out.Len() - len("\n"))
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}

func decode(text string) ([]entry, error) {
	if err := jsonfile.RefuseNewer("", text, "version", formatVersion); err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	var body struct {
		Version  int     `json:"version"`
		Findings []entry `json:"findings"`
	}
	if err := unmarshal(text, &body); err != nil {
		return nil, err
	}
	if body.Version != formatVersion {
		return nil, mistake(text, max(strings.Index(text, `"version"`), 0), fmt.Sprintf(`"version" must be %d`, formatVersion))
	}
	if body.Findings == nil {
		return nil, mistake(text, 0, `the list "findings" is missing`)
	}
	for i, e := range body.Findings {
		if e.Path == "" || e.Code == "" {
			return nil, fmt.Errorf(`entry %d of "findings" needs a "path" and a "code"`, i+1)
		}
	}
	return body.Findings, nil
}

func unmarshal(text string, target any) error {
	cause := errors.Unwrap(jsonfile.Decode("", text, target))
	if _, torn := errors.AsType[*json.SyntaxError](cause); torn {
		return fmt.Errorf("%w; restore the file, or delete it and run check --write-baseline", cause)
	}
	return cause
}

func mistake(text string, offset int, cause string) error {
	return fmt.Errorf("line %d: %s", source.NewMapper(text).LineOf(offset)+1, cause)
}
