package reply

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

// nearly draws a value that fits the schema, but for a rare mistake of any kind.
func nearly(t *rapid.T, schema node) any {
	slips := func() bool { return rapid.IntRange(0, 60).Draw(t, "slip") == 37 }
	switch {
	case slips():
		return rapid.SampledFrom([]any{nil, true, 1.0, "", " \n", "x", []any{}, []any{"x"}, node{}, node{"x": nil}}).Draw(t, "wrong")
	case schema["const"] != nil:
		return schema["const"]
	case schema["enum"] != nil:
		return rapid.SampledFrom(schema["enum"].([]string)).Draw(t, "choice")
	case schema["type"] == "array":
		return []any{nearly(t, schema["items"].(node))}
	case schema["type"] == "object":
		value, properties := node{}, schema["properties"].(node)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if !slips() && (slices.Contains(schema["required"].([]string), name) || rapid.IntRange(0, 3).Draw(t, "optional") != 2) {
				value[name] = nearly(t, properties[name].(node))
			}
		}
		if slips() {
			value["extra"] = "x"
		}
		return value
	}
	return "text"
}

func TestValidateAgreesWithTheLibrary(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("urn:reply", document) != nil {
		t.Fatal("the schema does not load:", err)
	}
	judge, verdicts := compiler.MustCompile("urn:reply"), map[bool]int{}
	testenv.Property(t, func(t *rapid.T) {
		for range 30 {
			value := nearly(t, schema())
			found, err := validate(schema(), value, nil), judge.Validate(value)
			verdicts[err == nil]++
			if (found == nil) != (err == nil) {
				t.Fatalf("%v\nhere: %v\nlibrary: %v", value, found, err)
			}
		}
	})
	if verdicts[true] < 100 || verdicts[false] < 100 {
		t.Errorf("too one-sided to tell: %v", verdicts)
	}
}
