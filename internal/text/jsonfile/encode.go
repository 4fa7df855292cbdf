package jsonfile

import (
	"bytes"
	"encoding/json"
)

// Encode returns a value as a file holds it: with a final newline, and "<" and "&" as they are.
// An empty indent gives one line.
func Encode(value any, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
