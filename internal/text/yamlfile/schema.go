package yamlfile

import (
	"encoding/json"
	"reflect"
)

type object = map[string]any

// Schema returns the JSON Schema of the files that Decode reads into a struct like sample.
func (f Format) Schema(title string, sample any) ([]byte, error) {
	schema := f.schemaOf(reflect.TypeOf(sample), "")
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", title
	if version, ok := schema["properties"].(object)["version"].(object); ok {
		version["minimum"], version["maximum"] = 1, f.Version
	}
	data, err := json.MarshalIndent(schema, "", "  ")
	return append(data, '\n'), err
}

func (f Format) schemaOf(t reflect.Type, tag reflect.StructTag) object {
	// A key whose content is all commented out has a null value.
	orEmpty := func(kind string) []string { return []string{kind, "null"} }
	switch t.Kind() {
	case reflect.Pointer:
		return f.schemaOf(t.Elem(), tag)
	case reflect.Struct:
		properties := object{}
		fields, names := fieldsOf(t)
		for i, field := range fields {
			property := f.schemaOf(field.Type, field.Tag)
			property["description"] = field.Tag.Get("doc")
			properties[names[i]] = property
		}
		return object{"type": orEmpty("object"), "properties": properties, "additionalProperties": f.IgnoreUnknown}
	case reflect.Map:
		schema := object{"type": orEmpty("object"), "additionalProperties": f.schemaOf(t.Elem(), tag)}
		if words, ok := f.Vocabularies[tag.Get("keys")]; ok {
			schema["propertyNames"] = object{"enum": words}
		}
		return schema
	case reflect.Slice:
		return object{"type": orEmpty("array"), "items": f.schemaOf(t.Elem(), tag)}
	case reflect.Int:
		return object{"type": orEmpty("integer"), "minimum": 0}
	case reflect.Bool:
		return object{"type": orEmpty("boolean")}
	}
	schema := object{"type": "string"}
	if words, ok := f.Vocabularies[tag.Get("values")]; ok {
		schema["enum"] = words
	}
	if tag.Get("format") == "regex" {
		schema["format"] = "regex"
	}
	return schema
}
