// Package yamlfile reads YAML into structs strictly, with errors that name the line, and describes
// the same structs as JSON Schema.
//
// A field takes part when it has a `yaml:"name"` tag. Further tags:
//
//	doc:"…"          its description in the schema
//	keys:"name"      a map's keys come from that vocabulary
//	values:"name"    its strings come from that vocabulary
//	format:"regex"   its strings are regular expressions; or "glob"
//
// A type with a `Validate() error` method is checked by it too.
// Integers may not be negative. An empty value is the same as an absent key.
package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"github.com/proofmark/proofmark/internal/text/spelling"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Error is one mistake in a file. It reads "path:line: message".
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message) }

// Format describes a kind of file.
type Format struct {
	// Version is the newest that can be read, or 0 for a format that is not ours. A file that names none is version 1.
	Version int
	// Vocabularies are named lists of allowed words. They match in any letter case.
	Vocabularies map[string][]string
	// IgnoreUnknown lets keys through that the struct lacks.
	IgnoreUnknown bool
}

// Read is [Format.Decode] for the file at path, in any encoding that people save in.
func (f Format) Read(path string, target any) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	return f.Decode(path, file.Text, target)
}

// Decode fills the struct that target points to. Its error joins an [*Error] for every mistake.
func (f Format) Decode(path, text string, target any) error {
	root, err := Parse(path, text)
	if err != nil {
		return err
	}
	// The version is checked first, so that a newer file gets one error and not one for each unknown key.
	if _, version := Lookup(root, "version"); f.Version > 0 && version != nil {
		if number, err := strconv.ParseFloat(version.Value, 64); err == nil && (number < 1 || number > float64(f.Version)) {
			return &Error{path, version.Line, fmt.Sprintf("version %v is not one that this Proofmark reads; the newest is %d", number, f.Version)}
		}
	}
	d := decoder{Format: f, path: path}
	d.decode(root, reflect.ValueOf(target).Elem(), "", "")
	return errors.Join(d.problems...)
}

type decoder struct {
	Format
	path     string
	problems []error
	size     int // of what was read so far, with aliases written out
	stopped  bool
}

const maxMistakes = 100

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	if d.stopped {
		return
	}
	message := fmt.Sprintf(format, args...)
	d.stopped = len(d.problems) == maxMistakes
	if d.stopped {
		message = fmt.Sprintf("the rest was not read, after %d mistakes", maxMistakes)
	}
	d.problems = append(d.problems, &Error{d.path, node.Line, message})
}

// count adds to the size, and reports whether to read on.
func (d *decoder) count(node *yaml.Node, size int) bool {
	d.size += size
	if d.size > maxSize {
		d.fail(node, "with its aliases written out, the file is over the size limit of 1 MiB for YAML")
		d.stopped = true
	}
	return !d.stopped
}

// expect reports a node of the wrong type. name is its dotted path.
func (d *decoder) expect(ok bool, node *yaml.Node, name, wanted string) bool {
	if !ok {
		found := map[yaml.Kind]string{yaml.MappingNode: "a mapping", yaml.SequenceNode: "a list"}[node.Kind]
		d.fail(node, "%s must be %s, not %s", cmp.Or(name, "the file"), wanted, cmp.Or(found, fmt.Sprintf("%.60q", node.Value)))
	}
	return ok
}

func (d *decoder) decode(node *yaml.Node, target reflect.Value, name string, tag reflect.StructTag) {
	node = resolve(node)
	if !d.count(node, len(node.Value)+len(node.Content)) || node.Tag == "!!null" {
		return
	}
	defer d.validate(node, target, name, len(d.problems))
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		d.decode(node, target.Elem(), name, tag)
	case reflect.Struct, reflect.Map:
		if d.expect(node.Kind == yaml.MappingNode, node, name, "a mapping of keys to values") {
			d.decodeMapping(node, target, name, tag)
		}
	case reflect.Slice:
		if d.expect(node.Kind == yaml.SequenceNode, node, name, "a list") {
			items := slices.DeleteFunc(slices.Clone(node.Content), func(item *yaml.Node) bool { return item.Tag == "!!null" })
			target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
			for i, item := range items {
				d.decode(item, target.Index(i), "an item of "+name, tag)
			}
		}
	case reflect.Int:
		number, err := strconv.Atoi(node.Value)
		if d.expect(err == nil && number >= 0, node, name, "a whole number, 0 or more") {
			target.SetInt(int64(number))
		}
	case reflect.Bool:
		d.expect(node.Decode(target.Addr().Interface()) == nil, node, name, "true or false")
	default:
		if d.expect(node.Kind == yaml.ScalarNode, node, name, "text") {
			target.SetString(d.text(node, name, tag))
		}
	}
}

// validate calls a value's Validate method, if it has one and was decoded without mistakes.
func (d *decoder) validate(node *yaml.Node, target reflect.Value, name string, earlierProblems int) {
	if value, ok := target.Addr().Interface().(interface{ Validate() error }); ok && len(d.problems) == earlierProblems {
		if err := value.Validate(); err != nil {
			d.fail(node, "%s %v", cmp.Or(name, "the file"), err)
		}
	}
}

func (d *decoder) decodeMapping(node *yaml.Node, target reflect.Value, name string, tag reflect.StructTag) {
	if target.Kind() == reflect.Map {
		target.Set(reflect.MakeMap(target.Type()))
	}
	firstLines := map[string]int{}
	own, merged := entries(node)
	pairs := slices.Concat(own, merged)
	for at := 0; at < len(pairs) && d.count(pairs[at], len(pairs[at].Value)); at += 2 {
		key, value := pairs[at], pairs[at+1]
		inner := strings.TrimPrefix(name+"."+key.Value, ".")
		if line, repeated := firstLines[strings.ToLower(key.Value)]; repeated {
			if at < len(own) {
				d.fail(key, "%s is already set on line %d", inner, line)
			}
			continue
		}
		firstLines[strings.ToLower(key.Value)] = key.Line

		if target.Kind() == reflect.Map {
			word, item := d.word(key, tag.Get("keys")), reflect.New(target.Type().Elem()).Elem()
			d.decode(value, item, inner, tag)
			if !item.IsZero() {
				target.SetMapIndex(reflect.ValueOf(word).Convert(target.Type().Key()), item)
			}
			continue
		}
		fields, names := fieldsOf(target.Type())
		if i := indexFold(names, key.Value); i >= 0 {
			d.decode(value, target.FieldByIndex(fields[i].Index), inner, fields[i].Tag)
		} else if !d.IgnoreUnknown {
			d.fail(key, "unknown key %.100q; did you mean %q?", inner, spelling.Nearest(key.Value, names))
		}
	}
}

func (d *decoder) text(node *yaml.Node, name string, tag reflect.StructTag) string {
	if strings.IndexAny(node.Value, "“”‘’") == 0 && node.Style == 0 {
		d.fail(node, "%s is in curly quotes, which YAML does not read as quotes; use straight ones", name)
		return node.Value
	}
	switch tag.Get("format") {
	case "regex":
		if _, err := regexp.Compile(node.Value); err != nil {
			d.fail(node, "%s is not a valid regular expression: %.200s (the syntax is RE2, which has no look-around or back-references)",
				name, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	case "glob":
		glob := strings.ReplaceAll(node.Value, `\`, "/")
		// Unquoted, "!a.md" is a YAML tag with no value.
		switch {
		case strings.HasPrefix(glob, "!") || !strings.HasPrefix(node.ShortTag(), "!!"):
			d.fail(node, "%s starts with !, but globs cannot be negated", name)
		case !doublestar.ValidatePattern(glob):
			d.fail(node, "%s is not a valid glob: %.200q", name, node.Value)
		case hasTooManyChoices(glob):
			d.fail(node, "%s has braces that combine in more ways than the limit of 1,000", name)
		}
		return glob
	}
	return d.word(node, tag.Get("values"))
}

// hasTooManyChoices protects the glob matcher, which may try every combination of braces on every path.
func hasTooManyChoices(glob string) bool {
	combinations := 1
	for _, choices := range strings.Split(glob, "{")[1:] {
		combinations *= strings.Count(choices, ",") + 1
		if combinations > 1000 {
			return true
		}
	}
	return false
}

// word returns the vocabulary's own spelling of the node's value.
func (d *decoder) word(node *yaml.Node, vocabulary string) string {
	words, restricted := d.Vocabularies[vocabulary]
	if !restricted {
		return node.Value
	}
	if i := indexFold(words, node.Value); i >= 0 {
		return words[i]
	}
	choices := ""
	if len(words) <= 8 {
		choices = " (one of " + strings.Join(words, ", ") + ")"
	}
	d.fail(node, "unknown %s %.100q; did you mean %q?%s", vocabulary, node.Value, spelling.Nearest(node.Value, words), choices)
	return node.Value
}

func fieldsOf(t reflect.Type) (fields []reflect.StructField, names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			fields, names = append(fields, field), append(names, name)
		}
	}
	return fields, names
}

func indexFold(words []string, word string) int {
	return slices.IndexFunc(words, func(candidate string) bool { return strings.EqualFold(candidate, word) })
}

// PathIn returns the file that an [Error] or a [textfile.Error] is about, or "".
func PathIn(err error) string {
	if failure, ok := errors.AsType[*textfile.Error](err); ok {
		return failure.Path
	}
	if mistake, ok := errors.AsType[*Error](err); ok {
		return mistake.Path
	}
	return ""
}
