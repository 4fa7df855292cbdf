package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"gopkg.in/yaml.v3"

	"github.com/proofmark/proofmark/cmd/proofmark/internal/reply"
	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Propose writes a file for each new proposal of a reply. Its error carries the exit code.
func Propose(p *project.Project, path string) error {
	answer, err := reply.Read(p.Dir.Abs(path), nil)
	if err != nil {
		return err
	}
	if len(answer.Proposals) == 0 {
		say(p, "The reply proposes no rules.")
		return nil
	}
	type identity struct {
		title    string
		detector customrule.Detector
	}
	folder, have := filepath.Join(root(p), customrule.Dir), map[identity]string{}
	rules, _ := p.Engine.TeamRules(p.Dir.Path) // wordsIn sees the broken ones
	for _, each := range rules {
		have[identity{each.Definition.Title, each.Definition.Detector}] = each.Rule.Code
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return exit.With(exit.Input, textfile.Failure(folder, err))
	}
	taken := append(wordsIn(folder), p.Engine.Catalog.Codes()...)
	for _, proposal := range answer.Proposals {
		proposal.Title = strings.Join(strings.Fields(proposal.Title), " ")
		id := identity{proposal.Title, proposal.Detector}
		if have[id] != "" {
			say(p, "%s exists already, and was left as it is.", have[id])
			continue
		}
		code, file, err := create(folder, proposal, taken)
		if err != nil {
			return exit.With(exit.Input, err)
		}
		have[id], taken = code, append(taken, code)
		say(p, "Proposed %s in %s", code, p.Dir.Show(file))
	}
	return nil
}

var (
	codeWord  = lazy.Regexp(`[A-Z0-9_]+`)
	titleWord = lazy.Regexp(`[A-Z0-9]+`)
	accent    = lazy.Regexp(`\pM`)
)

// wordsIn returns whatever may be a code in a folder's files, so that mending a broken one brings no clash.
func wordsIn(folder string) (words []string) {
	entries, _ := os.ReadDir(folder) // writing there will fail too
	for _, entry := range entries {
		if file, err := textfile.Read(filepath.Join(folder, entry.Name())); err == nil {
			words = append(words, codeWord().FindAllString(strings.ToUpper(file.Text), -1)...)
		}
	}
	return words
}

func create(folder string, proposal reply.Proposal, taken []string) (code, path string, err error) {
	const longest = 48
	words := titleWord().FindAllString(strings.ToUpper(accent().ReplaceAllString(norm.NFD.String(proposal.Title), "")), 6)
	if words == nil {
		words = []string{"RULE"}
	}
	stem := "TEAM_" + strings.Join(words, "_")
	stem = strings.TrimRight(stem[:min(len(stem), longest)], "_")
	for n := 1; ; n++ {
		code = stem
		if n > 1 {
			code = fmt.Sprintf("%s_%d", stem, n)
		}
		if slices.Contains(taken, code) {
			continue
		}
		data, err := encode(code, proposal)
		if err != nil {
			return "", "", err
		}
		path = filepath.Join(folder, strings.ToLower(code)+".yaml")
		if err := textfile.Create(path, data); !errors.Is(err, fs.ErrExist) {
			return code, path, err
		}
	}
}

func encode(code string, p reply.Proposal) ([]byte, error) {
	file := mapping("code", code, "status", customrule.Proposed, "title", p.Title, "namespace", p.Namespace, "severity", p.Severity, "precision", p.Precision)
	file.Content = append(file.Content, scalar("detector"), mapping("kind", p.Detector.Kind, "node", p.Detector.Node, "pattern", p.Detector.Pattern))
	file.Content = append(file.Content, mapping("message", p.Message, "fix", p.Fix, "explanation", p.Explanation, "example_bad", p.ExampleBad, "example_good", p.ExampleGood).Content...)
	out := bytes.NewBufferString(fmt.Sprintf("version: %d\n", customrule.Version))
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(file), encoder.Close())
	return out.Bytes(), err
}

// mapping takes keys and values in turn, and leaves out those that are empty.
func mapping(pairs ...string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			node.Content = append(node.Content, scalar(pair[0]), scalar(pair[1]))
		}
	}
	return node
}

func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	// The library writes block scalars that begin with white space in a way that it cannot read back.
	if strings.TrimLeft(text, " \t\r\n\u0085\u2028\u2029") != text {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
