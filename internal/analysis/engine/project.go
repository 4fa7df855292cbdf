package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/analysis/review"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
	"github.com/proofmark/proofmark/internal/workspace/repo"
)

// ProjectRoot returns the nearest folder in or above dir that has the given entry, such as [customrule.Dir], or "".
func (e *Engine) ProjectRoot(dir, entry string) string { return e.files.Nearest(dir, entry) }

// TeamRule is a rule from a project's own files.
type TeamRule struct {
	Path       string
	Definition *customrule.Definition
	Rule       *rule.Rule
}

type ruleFiles []string

// TeamRules returns the rules, of any status, in the nearest rules folder. A broken file costs only its own rule.
func (e *Engine) TeamRules(dir string) (rules []*TeamRule, broken []error) {
	root := e.ProjectRoot(dir, customrule.Dir)
	if root == "" {
		return nil, nil
	}
	paths, err := filecache.Load(&e.files, filepath.Join(root, customrule.Dir), func(folder string) (paths ruleFiles, err error) {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			if extension := strings.ToLower(filepath.Ext(entry.Name())); (extension == ".yaml" || extension == ".yml") && entry.Name()[0] != '.' {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
		return paths, err
	})
	if err != nil {
		broken = append(broken, BrokenProfile{err})
	}
	taken := make(map[string]string, len(paths))
	for _, path := range paths {
		own, err := filecache.Load(&e.files, path, readTeamRule)
		if own != nil && taken[own.Rule.Code] != "" {
			err = &textfile.Error{Path: path, Err: fmt.Errorf("%s is already the code of %s", own.Rule.Code, filepath.Base(taken[own.Rule.Code]))}
		}
		if err != nil {
			broken = append(broken, BrokenProfile{err})
		} else if own != nil {
			rules, taken[own.Rule.Code] = append(rules, own), path
		}
	}
	return rules, broken
}

func readTeamRule(path string) (*TeamRule, error) {
	definition, err := customrule.Read(path)
	if err != nil {
		return nil, err
	}
	return &TeamRule{path, definition, definition.Compile()}, nil
}

// rulesFor returns the built-in rules and the project's active ones. A team's rule goes before a built-in one
// with its code, so that a new release cannot break a project.
func (e *Engine) rulesFor(in Input, result *Result) []*rule.Rule {
	if in.Rules != nil {
		return in.Rules
	}
	if in.Section.GateOnly {
		return rule.All()
	}
	own, broken := e.TeamRules(in.dir())
	result.Broken = append(result.Broken, broken...)
	if own == nil {
		return rule.All()
	}
	rules := slices.Clone(rule.All())
	for _, each := range own {
		if each.Definition.Status != customrule.Active {
			continue
		}
		if at := slices.Index(rules, rule.Find(each.Rule.Code)); at >= 0 {
			rules[at] = each.Rule
		} else {
			rules = append(rules, each.Rule)
		}
	}
	return rules
}

// addReviews shows what reviewers found, at the words that they quoted.
func (e *Engine) addReviews(in Input, result *Result) {
	if in.Path == "" || in.Rules != nil || in.Section.GateOnly {
		return
	}
	root := e.ProjectRoot(in.dir(), review.Dir)
	if root == "" {
		return
	}
	file, err := filecache.Load(&e.files, review.Path(root, in.Path), review.Read)
	if err != nil {
		result.Broken = append(result.Broken, err)
	}
	if file == nil {
		return
	}
	quotes := review.Quotes{Doc: result.Doc}
	for _, stored := range file.Findings {
		span, found := quotes.Find(stored.Evidence)
		if stored.Verified && !found || result.Config.Rules[stored.Rule] == config.Off {
			continue
		}
		message := strings.Join(strings.Fields(stored.Message), " ") + " (reviewer: " + rule.Excerpt(stored.Reviewer)
		if !found {
			span = result.Doc.TitleSpan()
			if stored.Evidence != "" {
				message += "; unverified: " + rule.Quote(stored.Evidence) + " is not in the document"
			}
		}
		by := &rule.Rule{
			Code: stored.Rule, Severity: rule.Info, ByReviewer: true, Summary: "A reviewer's finding, which no rule has checked.",
			Doc: "It goes when the quoted words do, or with that reviewer's next reply on this document.",
		}
		result.Findings = append(result.Findings, rule.Finding{Span: span, Rule: by, Severity: rule.Info, Message: message + ")"})
	}
}

// projectTop returns the highest folder of the document's project: its git work tree, else its config's
// folder, else the one that the user works in, else its own.
func (e *Engine) projectTop(in Input) string {
	dir := in.dir()
	if top := e.files.Nearest(dir, ".git"); top != "" {
		return top
	}
	if in.Config != nil && repo.Within(in.Config.Dir, dir) {
		return in.Config.Dir
	}
	if repo.Within(in.Root, dir) {
		return in.Root
	}
	return dir
}
