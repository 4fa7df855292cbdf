package reply

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/proofmark/proofmark/internal/rule"
)

type violation struct {
	at      []string
	message string
}

func (v violation) Error() string {
	var path strings.Builder
	for _, step := range v.at {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + rule.Excerpt(step))
		}
	}
	return "$" + path.String() + ": " + v.message
}

func schemaViolations(value any) ([]violation, error) {
	const address = "urn:proofmark:reply"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(address)
	if err != nil {
		return nil, err
	}
	err = schema.Validate(value)
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return leaves(failure, message.NewPrinter(language.English)), nil
	}
	return nil, err
}

func leaves(failure *jsonschema.ValidationError, printer *message.Printer) (found []violation) {
	for _, cause := range failure.Causes {
		found = append(found, leaves(cause, printer)...)
	}
	if found != nil {
		return found
	}
	at := failure.InstanceLocation
	each := func(names []string, message string) []violation {
		for _, name := range names {
			found = append(found, violation{append(slices.Clone(at), name), message})
		}
		return found
	}
	switch problem := failure.ErrorKind.(type) {
	case *kind.Required:
		return each(problem.Missing, "is required, and missing")
	case *kind.AdditionalProperties:
		return each(problem.Properties, "is not allowed")
	case *kind.Pattern, *kind.MinLength:
		return []violation{{at, "is empty"}}
	}
	return []violation{{at, failure.ErrorKind.LocalizedString(printer)}}
}

// member reads a value that may have any shape, so that these checks add to the schema's in one run.
func member(value any, name string) any {
	object, _ := value.(map[string]any)
	return object[name]
}

func patternViolations(value any) (found []violation) {
	proposals, _ := member(value, "proposed_rules").([]any)
	for i, proposal := range proposals {
		pattern, _ := member(member(proposal, "detector"), "pattern").(string)
		if _, err := regexp.Compile(pattern); err != nil {
			found = append(found, violation{[]string{"proposed_rules", strconv.Itoa(i), "detector", "pattern"}, err.Error()})
		}
	}
	return found
}

func pageViolations(value any, hasPage func(string) bool) (found []violation) {
	findings, _ := member(value, "findings").([]any)
	for i, finding := range findings {
		if page, _ := member(finding, "page").(string); strings.TrimSpace(page) != "" && !hasPage(page) {
			found = append(found, violation{[]string{"findings", strconv.Itoa(i), "page"}, "the packet has no page " + rule.Quote(page)})
		}
	}
	return found
}
