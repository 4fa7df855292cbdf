package reply

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
)

type node = map[string]any

func object(required, optional node) node {
	properties := maps.Clone(required)
	maps.Copy(properties, optional)
	return node{"type": "object", "additionalProperties": false, "required": slices.Sorted(maps.Keys(required)), "properties": properties}
}

func text(description string) node { return node{"type": "string", "description": description} }

func filled(description string) node {
	return node{"type": "string", "pattern": `\S`, "description": description}
}

func word(vocabulary string) node { return node{"enum": customrule.Vocabularies[vocabulary]} }

// Schema returns the JSON Schema of a reply.
func Schema() []byte {
	data, _ := json.MarshalIndent(schema(), "", "  ") // it holds only maps, lists and scalars
	return append(data, '\n')
}

func schema() node {
	detector := object(node{"kind": word("detector")}, node{
		"pattern": node{"type": "string", "minLength": 1, "description": "A regular expression in RE2 syntax."}, "node": word("node"),
	})
	detector["if"] = node{"properties": node{"kind": node{"const": "doctree"}}}
	detector["then"] = node{"required": []string{"node"}}
	detector["else"] = node{"required": []string{"pattern"}}

	finding := object(node{
		"page":     filled("The page's name in packet.json."),
		"rule":     filled("A rule's code, a SEMANTIC_ name, or proposed."),
		"severity": word("severity"),
		"message":  filled("What is wrong, and what would put it right."),
	}, node{
		"object":    text("The function, paragraph or requirement that it is about."),
		"dimension": text("The letter of the rubric's dimension."),
		"evidence":  text("Words copied from the page."),
	})
	proposal := object(node{
		"title": filled("What is wrong, in a few words."), "namespace": word("namespace"), "severity": word("severity"),
		"precision": word("precision"), "detector": detector, "message": filled("What each finding will say."),
		"example_bad": filled("Markdown on which the rule fires."), "example_good": filled("The same, put right."),
	}, node{"fix": text("How to put it right."), "explanation": text("Why it matters.")})

	root := object(node{
		"schema_version": node{"const": "1"},
		"model":          filled("The reviewer's name."),
		"prompt_hash":    filled("Copied from packet.json."),
		"findings":       node{"type": "array", "items": finding},
		"proposed_rules": node{"type": "array", "items": proposal},
	}, nil)
	root["$schema"], root["title"] = "https://json-schema.org/draft/2020-12/schema", "Reply to a Proofmark review packet"
	return root
}
