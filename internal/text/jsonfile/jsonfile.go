// Package jsonfile reads JSON with errors that name the file, the line and the cause.
package jsonfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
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
	if _, invalid := errors.AsType[*json.SyntaxError](err); invalid && strings.ContainsAny(text, nonBreaking) {
		text = withPlainSpaces(text)
		err = json.Unmarshal([]byte(text), target)
	}
	if err == nil {
		return nil
	}
	line := func(offset int64) int { return source.NewMapper(text).LineOf(max(int(offset)-1, 0)) + 1 }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && strings.HasSuffix(err.Error(), "exceeded max depth") {
		err = fmt.Errorf("line %d nests deeper than the limit of 10,000 levels", line(syntax.Offset))
	} else if ok {
		err = fmt.Errorf("line %d: not valid JSON: %w", line(syntax.Offset), syntax)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("line %d: %s must be %s, not %s", line(wrong.Offset), cmp.Or(wrong.Field, "the file"), describe(wrong.Type.Kind().String()), describe(wrong.Value))
	}
	return &textfile.Error{Path: path, Err: err}
}

const nonBreaking = "\u00a0\u202f"

var stringOrNonBreaking = lazy.Regexp(`"(?:[^"\\]|\\.)*"|[` + nonBreaking + `]`)

// withPlainSpaces mends the indentation of JSON that was copied from a web page. Strings stay as they are.
func withPlainSpaces(text string) string {
	return stringOrNonBreaking().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return " "
	})
}

// describe puts the name of a Go kind, or of a JSON type, into words.
func describe(name string) string {
	return cmp.Or(map[string]string{
		"struct": "an object", "map": "an object", "object": "an object", "slice": "a list", "array": "a list",
		"string": "text", "int": "a whole number", "number": "a number", "bool": "true or false",
	}[name], name)
}

// ErrNewer says that a later release wrote a file. Such a file is neither used nor replaced.
var ErrNewer = errors.New("needs a newer Proofmark")

// RefuseNewer returns [ErrNewer] if a text's version, a number or a string under key, is above newest.
// Call it before [Decode], since another version may have another shape. Decode reports all other mistakes.
func RefuseNewer(path, text, key string, newest int) error {
	var members map[string]json.RawMessage
	_ = Decode(path, text, &members)
	stated := strings.Trim(string(members[key]), `"`)
	if version, _ := strconv.ParseFloat(stated, 64); version > float64(newest) {
		return &textfile.Error{Path: path, Err: fmt.Errorf("%s %.20s %w; this one reads version %d", key, stated, ErrNewer, newest)}
	}
	return nil
}

// ReadVersioned is [Read] for a format of ours; see [RefuseNewer]. It returns the file for [textfile.Replace].
func ReadVersioned(path, key string, newest int, target any) (*textfile.File, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	if err := RefuseNewer(path, file.Text, key, newest); err != nil {
		return nil, err
	}
	return file, Decode(path, file.Text, target)
}
