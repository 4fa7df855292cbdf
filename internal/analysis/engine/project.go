package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/analysis/review"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// TeamRule is a rule from a project's own files.
type TeamRule struct {
	Path       string
	Definition *customrule.Definition
	Rule       *rule.Rule
}

// TeamRules returns the rules, of any status, in the nearest rules folder. A broken file costs only its own rule.
func (e *Engine) TeamRules(dir string) (rules []*TeamRule, broken []error) {
	root := e.Files.Nearest(dir, customrule.Dir)
	if root == "" {
		return nil, nil
	}
	entries, err := e.Files.List(filepath.Join(root, customrule.Dir))
	if err != nil {
		broken = append(broken, rule.BrokenSettings{Err: err})
	}
	taken := map[string]string{}
	for _, entry := range entries {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if extension != ".yaml" && extension != ".yml" || entry.Name()[0] == '.' {
			continue
		}
		path := filepath.Join(root, customrule.Dir, entry.Name())
		own, err := cache.Load(e.Files, path, e.readTeamRule)
		if own != nil && taken[own.Rule.Code] != "" {
			err = &textfile.Error{Path: path, Err: fmt.Errorf("%s is already the code of %s", own.Rule.Code, filepath.Base(taken[own.Rule.Code]))}
		}
		if err != nil {
			broken = append(broken, rule.BrokenSettings{Err: err})
		} else if own != nil {
			rules, taken[own.Rule.Code] = append(rules, own), path
		}
	}
	return rules, broken
}

func (e *Engine) readTeamRule(path string) (*TeamRule, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	definition, err := customrule.Parse(path, file.Text, e.Catalog)
	if err != nil {
		return nil, err
	}
	compiled := definition.Compile()
	if builtIn := e.Catalog.Find(compiled.Code); builtIn != nil {
		compiled.OfWhole = builtIn.OfWhole // a baseline has its entries under the same code
	}
	return &TeamRule{path, definition, compiled}, nil
}

// rulesFor returns the built-in rules and the project's active ones. A team's rule goes before a built-in one
// with its code, so that a new release cannot break a project.
func (e *Engine) rulesFor(in Input, q *rule.Inquiry) []*rule.Rule {
	if in.Rules != nil {
		return in.Rules
	}
	own, broken := e.TeamRules(q.Dir())
	q.Broken = append(q.Broken, broken...)
	if own == nil {
		return e.Catalog.Rules
	}
	rules := slices.Clone(e.Catalog.Rules)
	for _, each := range own {
		if each.Definition.Status != customrule.Active {
			continue
		}
		if at := slices.Index(rules, e.Catalog.Find(each.Rule.Code)); at >= 0 {
			rules[at] = each.Rule
		} else {
			rules = append(rules, each.Rule)
		}
	}
	return rules
}

// reviewersFindings returns what reviewers found, at the words that they quoted.
func reviewersFindings(q *rule.Inquiry) (findings []rule.Finding) {
	root := q.Files.Nearest(q.Dir(), review.Dir)
	if q.Path == "" || root == "" {
		return nil
	}
	file, err := cache.Load(q.Files, review.Path(root, q.Path), review.Read)
	q.DoWithout(err)
	if file == nil {
		return nil
	}
	quotes := review.Quotes{Doc: q.Doc}
	for _, stored := range file.Findings {
		span, found := quotes.Find(stored.Evidence)
		if stored.Verified && !found || q.Config.Rules[stored.Rule] == config.Off {
			continue
		}
		message := strings.Join(strings.Fields(stored.Message), " ") + " (reviewer: " + rule.Excerpt(stored.Reviewer)
		if !found {
			span = q.Doc.TitleSpan()
			if stored.Evidence != "" {
				message += "; unverified: " + rule.Quote(stored.Evidence) + " is not in the document"
			}
		}
		by := &rule.Rule{
			Code: stored.Rule, Severity: rule.Info, ByReviewer: true, Summary: "A reviewer's finding, which no rule has checked.",
			Doc: "It goes when the quoted words do, or with that reviewer's next reply on this document.",
		}
		findings = append(findings, rule.Finding{Span: span, Rule: by, Severity: rule.Info, Message: message + ")"})
	}
	return findings
}
