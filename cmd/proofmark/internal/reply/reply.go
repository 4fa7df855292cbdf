// Package reply reads a reviewer's answer to a packet, strictly.
package reply

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

// Reply is what a reviewer found and proposes.
type Reply struct {
	Model     string     `json:"model"`
	Findings  []Finding  `json:"findings"`
	Proposals []Proposal `json:"proposed_rules"`
}

// Finding is one fault on one page.
type Finding struct {
	Page      string `json:"page"`
	Rule      string `json:"rule"`
	Severity  string `json:"severity"`
	Message   string `json:"message"`
	Object    string `json:"object"`
	Dimension string `json:"dimension"`
	Evidence  string `json:"evidence"`
}

// Proposal is a rule that the reviewer would like to have.
type Proposal struct {
	Title       string              `json:"title"`
	Namespace   string              `json:"namespace"`
	Severity    string              `json:"severity"`
	Precision   string              `json:"precision"`
	Detector    customrule.Detector `json:"detector"`
	Message     string              `json:"message"`
	ExampleBad  string              `json:"example_bad"`
	ExampleGood string              `json:"example_good"`
	Fix         string              `json:"fix"`
	Explanation string              `json:"explanation"`
}

// Packet is what a reply must agree with.
type Packet struct {
	PromptHash string
	HasPage    func(name string) bool
}

// Each item may give several violations, and all are listed.
const maxSize, maxItems = 4 << 20, 10_000

func overLimit(path, cause string) error {
	return exit.With(exit.Input, &textfile.Error{Path: path, Err: errors.New(cause)})
}

// Read reads a reply, and holds it against a packet unless that is nil. Its error carries the exit code.
func Read(path string, packet *Packet) (*Reply, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, exit.With(exit.Input, err)
	}
	if len(file.Text) > maxSize {
		return nil, overLimit(path, "is over the size limit of 4 MiB for a reply")
	}
	text := unfence(file.Text)
	if err := jsonfile.RefuseNewer(path, text, "schema_version", 1); err != nil {
		return nil, err
	}
	var value any
	if err := jsonfile.Decode(path, text, &value); err != nil {
		return nil, err
	}
	for _, name := range []string{"findings", "proposed_rules"} {
		if items, _ := member(value, name).([]any); len(items) > maxItems {
			return nil, overLimit(path, name+" is over the limit of 10,000 items")
		}
	}
	found := append(validate(schema(), value, nil), patternViolations(value)...)
	hash, _ := member(value, "prompt_hash").(string)
	switch {
	case packet == nil:
	case hash == packet.PromptHash || hash == "":
		found = append(found, pageViolations(value, packet.HasPage)...)
	case found == nil:
		err := fmt.Errorf("answers another packet: its prompt_hash is %s, and the packet's is %s", rule.Quote(hash), packet.PromptHash)
		return nil, exit.With(exit.Stale, &textfile.Error{Path: path, Err: err})
	}
	if found != nil {
		// With the length first, index 10 comes after index 9.
		slices.SortFunc(found, func(a, b violation) int {
			return cmp.Or(slices.CompareFunc(a.at, b.at, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }), strings.Compare(a.message, b.message))
		})
		var all []error
		for _, each := range found {
			all = append(all, &textfile.Error{Path: path, Err: each})
		}
		return nil, errors.Join(all...)
	}
	reply := &Reply{}
	return reply, jsonfile.Decode(path, text, reply)
}

// unfence returns the content of a text's only code fence, on the lines where it stood. Any other text stays as it is.
func unfence(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return text
	}
	doc, err := markdown.Parse(text)
	if err != nil {
		return text
	}
	fences := slices.DeleteFunc(slices.Clone(doc.Blocks), func(block markdown.Block) bool { return block.Kind != markdown.Fence })
	if len(fences) != 1 {
		return text
	}
	lines := make([]string, doc.Mapper().LineOf(fences[0].Start)+1)
	for _, line := range fences[0].Lines {
		lines = append(lines, line.In(text))
	}
	return strings.Join(lines, "\n")
}
