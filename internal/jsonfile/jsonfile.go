// Package jsonfile reads JSON with errors that name the file, the line and the cause.
package jsonfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/proofmark/proofmark/internal/source"
	"github.com/proofmark/proofmark/internal/textfile"
)

// Read decodes the file at path, in any encoding that people save in.
func Read(path string, target any) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	return Decode(path, file.Text, target)
}

// Decode fills target from text. Its error is a [*textfile.Error].
func Decode(path, text string, target any) error {
	err := json.Unmarshal([]byte(text), target)
	if err == nil {
		return nil
	}
	line := func(offset int64) int { return source.NewMapper(text).LineOf(max(int(offset)-1, 0)) + 1 }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: not valid JSON: %w", line(syntax.Offset), syntax)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("line %d: %s must be %s, not %s", line(wrong.Offset), cmp.Or(wrong.Field, "the file"), describe(wrong.Type.Kind().String()), describe(wrong.Value))
	}
	return &textfile.Error{Path: path, Err: err}
}

// describe puts the name of a Go kind, or of a JSON type, into words.
func describe(name string) string {
	return cmp.Or(map[string]string{
		"struct": "an object", "map": "an object", "object": "an object", "slice": "a list", "array": "a list",
		"string": "text", "int": "a whole number", "number": "a number", "bool": "true or false",
	}[name], name)
}
