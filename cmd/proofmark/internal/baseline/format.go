package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/jsonfile"
	"github.com/proofmark/proofmark/internal/source"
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
	// The version comes first, since another one may have another shape.
	var head struct {
		Version int `json:"version"`
	}
	if err := unmarshal(text, &head); err != nil {
		return nil, err
	}
	switch at := max(strings.Index(text, `"version"`), 0); {
	case head.Version > formatVersion:
		return nil, mistake(text, at, fmt.Sprintf("version %d needs a newer Proofmark; this one reads version %d", head.Version, formatVersion))
	case head.Version < 1:
		return nil, mistake(text, at, fmt.Sprintf(`"version" must be %d`, formatVersion))
	}
	var body struct {
		Findings []entry `json:"findings"`
	}
	if err := unmarshal(text, &body); err != nil {
		return nil, err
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
	cause := errors.Unwrap(jsonfile.Decode("", text, target)) // the caller names the file
	if _, torn := errors.AsType[*json.SyntaxError](cause); torn {
		return fmt.Errorf("%w; restore the file, or delete it and run check --write-baseline", cause)
	}
	return cause
}

func mistake(text string, offset int, cause string) error {
	return fmt.Errorf("line %d: %s", source.NewMapper(text).LineOf(offset)+1, cause)
}
