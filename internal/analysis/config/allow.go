package config

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// Allow adds a word to identifiers.allow in the config at path, which it creates if need be.
// The rest of the file stays as it was typed.
func Allow(path, word string) error {
	file, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return textfile.Create(path, fmt.Appendf(nil, "version: 1\nidentifiers:\n  allow:\n    - %q\n", word))
	} else if err != nil {
		return err
	}
	root, err := yamlfile.Parse(path, file.Text)
	if err != nil {
		return err
	}
	before := allowedIn(file.Text)
	if slices.Contains(before, word) {
		return nil
	}
	edit := allowEdit(file.Text, root, strconv.Quote(word))
	edit.Text = strings.ReplaceAll(edit.Text, "\n", source.LineEnding(file.Text))
	text := source.Apply(file.Text, []source.Edit{edit})
	if after := allowedIn(text); len(after) != len(before)+1 || !slices.Contains(after, word) {
		return fmt.Errorf("%s: could not add to identifiers.allow as it is laid out; add %q by hand", path, word)
	}
	return file.Rewrite(text)
}

func allowedIn(text string) []string {
	var config struct {
		Identifiers Identifiers `yaml:"identifiers"`
	}
	if (yamlfile.Format{IgnoreUnknown: true}).Decode("", text, &config) != nil {
		return nil
	}
	return config.Identifiers.Allow
}

func allowEdit(text string, root *yaml.Node, item string) source.Edit {
	mapper := source.NewMapper(text)
	before := func(node *yaml.Node) int {
		return mapper.Offset(source.Position{Line: node.Line - 1, Column: node.Column - 1}, source.CodePoints)
	}
	insert := func(at int, text string) source.Edit { return source.Edit{Span: source.At(at), Text: text} }
	below := func(key *yaml.Node, lines string) source.Edit {
		indent := "\n" + strings.Repeat(" ", key.Column+1)
		return insert(mapper.Line(key.Line-1).End, indent+strings.ReplaceAll(lines, "\n", indent))
	}

	identifiersKey, identifiers := yamlfile.Lookup(root, "identifiers")
	allowKey, allow := yamlfile.Lookup(identifiers, "allow")
	switch {
	case identifiersKey == nil && source.LineStart(text, len(text)) < len(text):
		return insert(len(text), "\nidentifiers:\n  allow:\n    - "+item+"\n")
	case identifiersKey == nil:
		return insert(len(text), "identifiers:\n  allow:\n    - "+item+"\n")
	case allowKey == nil:
		return below(identifiersKey, "allow:\n  - "+item)
	case allow.Style == yaml.FlowStyle && len(allow.Content) == 0:
		return insert(before(allow)+len("["), item)
	case allow.Style == yaml.FlowStyle:
		return insert(before(allow.Content[0]), item+", ")
	case len(allow.Content) == 0:
		return below(allowKey, "- "+item)
	}
	last := allow.Content[len(allow.Content)-1]
	return insert(mapper.Line(last.Line-1).End, "\n"+strings.Repeat(" ", allow.Column-1)+"- "+item)
}
