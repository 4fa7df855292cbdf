package yamlfile

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// maxSize limits a file, also with its aliases expanded, since parsing YAML takes some hundred times its size in memory.
const maxSize = 1 << 20

// Parse returns the root node of a file; for an empty one, an empty mapping.
func Parse(path, text string) (*yaml.Node, error) {
	if len(text) > maxSize {
		return nil, &textfile.Error{Path: path, Err: errors.New("is over the size limit of 1 MiB for YAML")}
	}
	// A non-breaking space, pasted from a web page, would silently become part of a key or value.
	text = strings.NewReplacer("\u00a0", " ", "\u202f", " ").Replace(text)
	roots, err := documents(text)
	switch {
	case err != nil:
		return nil, syntaxError(path, text, err)
	case len(roots) == 0:
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1}, nil
	case len(roots) > 1:
		return nil, &Error{path, roots[1].Line, "a second YAML document starts here; remove the --- above it"}
	}
	return roots[0], nil
}

// documents returns the root of each document that is not empty.
func documents(text string) (roots []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
			roots = append(roots, document.Content[0])
		}
	}
}

var (
	errorPrefix  = lazy.Regexp(`^yaml: (?:line (\d+): )?`)
	unquotedStar = lazy.Regexp(`[-:\[,]\s*\*`)
)

func syntaxError(path, text string, err error) *Error {
	cause := func(err error) string { return errorPrefix().ReplaceAllString(err.Error(), "") }
	mapper := source.NewMapper(text)

	// yaml.v3 names no line for some errors, and for others the line before the enclosing block.
	// The line at fault is the first at which the file, cut there, has the same error.
	line := 0
	if match := errorPrefix().FindStringSubmatch(err.Error()); match != nil {
		number, _ := strconv.Atoi(match[1])
		line = min(max(number-1, 0), mapper.LineCount()-1)
	}
	for last := mapper.LineCount() - 1; line < last; {
		middle := (line + last) / 2
		if _, early := documents(text[:mapper.Line(middle).End] + "\n"); early != nil && cause(early) == cause(err) {
			last = middle
		} else {
			line = middle + 1
		}
	}

	message := "not valid YAML: " + cause(err)
	switch content := mapper.Line(line).In(text); {
	case strings.HasPrefix(cause(err), "exceeded max depth"):
		message = "nests deeper than the limit of 10,000 levels"
	case strings.HasPrefix(strings.TrimLeft(content, " "), "\t"):
		message += "; indent with spaces, not tabs"
	case unquotedStar().MatchString(content):
		message += "; put a value that starts with * in quotes"
	}
	return &Error{path, line + 1, message}
}

// Lookup returns the key and value nodes of a mapping's entry, named in any letter case, or nils.
func Lookup(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	own, merged := entries(mapping)
	for pair := range slices.Chunk(slices.Concat(own, merged), 2) {
		if strings.EqualFold(pair[0].Value, name) {
			return pair[0], resolve(pair[1])
		}
	}
	return nil, nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// entries returns alternating keys and values: the mapping's own, and those that "<<" merges in, by precedence.
func entries(mapping *yaml.Node) (own, merged []*yaml.Node) {
	seen := map[*yaml.Node]bool{}
	var collect func(node *yaml.Node, into *[]*yaml.Node)
	collect = func(node *yaml.Node, into *[]*yaml.Node) {
		node = resolve(node)
		if node == nil || node.Kind != yaml.MappingNode || seen[node] {
			return
		}
		seen[node] = true
		var sources []*yaml.Node
		for pair := range slices.Chunk(node.Content, 2) {
			switch value := resolve(pair[1]); {
			case pair[0].Tag == "!!merge" && value.Kind == yaml.SequenceNode:
				sources = append(sources, value.Content...)
			case pair[0].Tag == "!!merge" && value.Kind == yaml.MappingNode:
				sources = append(sources, value)
			default:
				*into = append(*into, pair...)
			}
		}
		for _, each := range sources {
			collect(each, &merged)
		}
	}
	collect(mapping, &own)
	return own, merged
}
