// Package ledger takes a team's rules from a reviewer's proposal to an active rule.
package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/customrule"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/cli/project"
	"github.com/proofmark/proofmark/internal/text/terminal"
)

// root returns the folder that has the rules, or is to have them.
func root(p *project.Project) string {
	return cmp.Or(p.Engine.Files.Nearest(p.Dir.Path, customrule.Dir), p.Root(p.Dir.Path, p.Dir.Path))
}

func find(p *project.Project, code string) (*engine.TeamRule, error) {
	rules, broken := p.Engine.TeamRules(p.Dir.Path)
	for _, each := range rules {
		if strings.EqualFold(each.Rule.Code, strings.ReplaceAll(code, "-", "_")) {
			return each, nil
		}
	}
	if p.Engine.Catalog.Find(code) != nil {
		return nil, fmt.Errorf("%s is built in; this command is for the rules in %s", strings.ToUpper(code), customrule.Dir)
	}
	return nil, errors.Join(append(broken, fmt.Errorf("%s has no rule %q; 'proofmark rules list' shows the codes", customrule.Dir, code))...)
}

func say(p *project.Project, format string, args ...any) {
	fmt.Fprintln(p.Stdout, terminal.Printable(fmt.Sprintf(format, args...)))
}
