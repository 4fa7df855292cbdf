// Package audit turns the check of a PR body into a checklist.
package audit

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
)

// Status is the verdict on an item.
type Status string

// The statuses.
const (
	Pass   Status = "PASS"
	Fail   Status = "FAIL"
	Skip   Status = "SKIP"
	Manual Status = "MANUAL"
)

// Groups lists the groups in the order that they are shown in.
var Groups = []rule.Group{rule.CitationGroup, rule.StructureGroup, rule.AccuracyGroup, rule.VoiceGroup, rule.MarkdownGroup}

// Item is one line of the checklist.
type Item struct {
	Group    rule.Group
	Code     string
	Status   Status
	Reason   string // why it was skipped, or what a person must judge
	Findings []rule.Finding
}

// ManualItems are what no machine can judge.
var ManualItems = []Item{
	{Group: rule.AccuracyGroup, Code: "BEFORE_AFTER_TRUE", Status: Manual, Reason: "Is each Before and After true of the code?"},
	{Group: rule.AccuracyGroup, Code: "BEHAVIOUR_MATRIX_TRUE", Status: Manual, Reason: "Is each row of the behaviour matrix true?"},
	{Group: rule.VoiceGroup, Code: "TONE", Status: Manual, Reason: "Is the tone precise, and is the body written for its reviewer?"},
	{Group: rule.MarkdownGroup, Code: "BADGES_INFORM", Status: Manual, Reason: "Does each badge tell the reviewer something?"},
}

// Checklist is the audit of one body.
type Checklist struct {
	Name   string
	Result *engine.Result
	Items  []Item
	// Fixing is nil unless fixes were asked for.
	Fixing *Fixing

	catalog *rule.Catalog
}

// Fixing is what the safe fixes did.
type Fixing struct{ Rounds, Fixed int }

// Of makes an item of each rule. A finding of severity info is shown, but fails nothing.
func Of(catalog *rule.Catalog, name string, result *engine.Result) *Checklist {
	list := &Checklist{Name: name, Result: result, catalog: catalog}
	if strings.TrimSpace(result.Doc.Text) == "" { // which no config makes acceptable
		list.Items = []Item{{Group: rule.StructureGroup, Code: "BODY_EMPTY", Status: Fail, Reason: "The body is empty; 'proofmark pr draft' writes a first version."}}
	}
	rules := slices.Clone(catalog.Rules)
	for _, finding := range result.Findings {
		if own := finding.Rule; !own.ByReviewer && !slices.Contains(rules, own) { // a team's
			rules = append(slices.DeleteFunc(rules, func(r *rule.Rule) bool { return r.Code == own.Code }), own)
		}
	}
	for _, each := range rules {
		if each.AppliesTo(result.Kind) {
			list.Items = append(list.Items, itemOf(each, result))
		}
	}
	list.Items = append(list.Items, ManualItems...)
	return list
}

func itemOf(each *rule.Rule, result *engine.Result) Item {
	item := Item{Group: each.Group, Code: each.Code, Status: Pass, Reason: result.WhySkipped(each)}
	for _, finding := range result.Findings {
		if finding.Rule == each {
			item.Findings = append(item.Findings, finding)
			if finding.Severity >= rule.Warn {
				item.Status = Fail
			}
		}
	}
	switch {
	case item.Status == Fail:
	case item.Reason != "":
		item.Status = Skip
	case result.Panics != nil:
		item.Status, item.Reason = Skip, "the check did not finish"
	case len(result.Skipped) > 0 && (each.OfHistory || each.UsesGit):
		item.Status, item.Reason = Skip, strings.Join(result.Skipped, "; ")
	}
	return item
}

// In returns the items of a group.
func (c *Checklist) In(group rule.Group) []Item {
	return slices.DeleteFunc(slices.Clone(c.Items), func(item Item) bool { return item.Group != group })
}

// Count returns how many items have a status.
func (c *Checklist) Count(status Status) int {
	return len(slices.DeleteFunc(slices.Clone(c.Items), func(item Item) bool { return item.Status != status }))
}
