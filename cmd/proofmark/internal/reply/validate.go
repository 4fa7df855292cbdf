package reply

import (
	"slices"
	"strconv"
	"strings"
)

// validate holds a value against the keywords that [Schema] uses. The JSON Schema library would compile its
// metaschemas at every start of the program, for a third of that time; it judges this function in a test.
func validate(schema node, value any, at []string) (found []violation) {
	if problem := mismatch(schema, value); problem != "" {
		return []violation{{at, problem}}
	}
	below := func(step string) []string { return append(slices.Clone(at), step) }
	switch value := value.(type) {
	case []any:
		items, _ := schema["items"].(node)
		for i, item := range value {
			found = append(found, validate(items, item, below(strconv.Itoa(i)))...)
		}
	case map[string]any:
		required, _ := schema["required"].([]string)
		for _, name := range required {
			if _, present := value[name]; !present {
				found = append(found, violation{below(name), "is required, and missing"})
			}
		}
		for name, child := range value {
			if property, known := member(schema["properties"], name).(node); known {
				found = append(found, validate(property, child, below(name))...)
			} else if schema["additionalProperties"] == false {
				found = append(found, violation{below(name), "is not allowed"})
			}
		}
	}
	if condition, ok := schema["if"].(node); ok {
		branch := "else"
		if validate(condition, value, nil) == nil {
			branch = "then"
		}
		found = append(found, validate(schema[branch].(node), value, at)...)
	}
	return found
}

// mismatch says what is wrong with the value itself, or returns "".
func mismatch(schema node, value any) string {
	text, isText := value.(string)
	choices, _ := schema["enum"].([]string)
	if only, ok := schema["const"].(string); ok {
		choices = []string{only}
	}
	switch want, typed := schema["type"].(string); {
	case typed && typeOf(value) != want:
		return "got " + typeOf(value) + ", want " + want
	case choices != nil && (!isText || !slices.Contains(choices, text)):
		return `must be "` + strings.Join(choices, `" or "`) + `"`
	case schema["minLength"] == 1 && text == "", schema["pattern"] == `\S` && strings.Trim(text, " \t\n\f\r") == "":
		return "is empty"
	}
	return ""
}

func typeOf(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	}
	return "null"
}
