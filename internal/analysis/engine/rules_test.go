package engine_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/codeactions/fix"
	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/text/source"
)

var unmark = strings.NewReplacer("⟦", "", "⟧", "").Replace

// savedAs gives the forms in which every test document must behave the same.
var savedAs = map[string]func(string) string{
	"LF":   func(text string) string { return text },
	"CRLF": strings.NewReplacer("\n", "\r\n").Replace,
	"CR":   strings.NewReplacer("\n", "\r").Replace,
	"BOM":  func(text string) string { return "\uFEFF" + text },
}

// project is one archive of testdata/rules, on disk.
type project struct {
	engine  *engine.Engine
	dir     string
	kind    string
	names   []string
	files   map[string]string
	example string
}

func openProject(t *testing.T, r *rule.Rule) *project {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(testenv.Root(), "testdata", "rules", r.Code+".txtar"))
	if err != nil {
		t.Fatalf("every rule needs a test document: %v", err)
	}
	p := &project{engine: engine.New(kind.Catalog), dir: t.TempDir(), files: map[string]string{}, example: "example.md"}
	t.Cleanup(p.engine.Close)
	if header, _, _ := strings.Cut(string(archive.Comment), "\n"); strings.HasPrefix(header, "kind: ") {
		p.kind = strings.TrimPrefix(header, "kind: ")
	}
	folder := &testenv.Repo{T: t, Dir: p.dir}
	expansions := []string{"{{65535 letters}}", strings.Repeat("é", 65535)} // and pairs of "{{n}}" and the nth commit's ID
	for _, file := range archive.Files {
		text := strings.NewReplacer(expansions...).Replace(string(file.Data))
		switch command := strings.Fields(file.Name); {
		case file.Name == "git init":
			testenv.NewRepo(t, p.dir).Git("remote", "add", "origin", "git@github.com:acme/bank.git")
		case file.Name == "git commit":
			expansions = append(expansions, fmt.Sprintf("{{%d}}", len(expansions)/2), folder.Commit(cmp.Or(text, "Change")))
		case command[0] == "git":
			folder.Git(command[1:]...)
		case filepath.Base(file.Name) == "example.md" && text == "":
			p.example = file.Name
			folder.Write(file.Name, r.Bad+"\n")
		default:
			if _, again := p.files[file.Name]; !again {
				p.names = append(p.names, file.Name)
			}
			p.files[file.Name] = text
			folder.Write(file.Name, unmark(text))
		}
	}
	return p
}

func (p *project) check(t *testing.T, r *rule.Rule, name, text string) (*engine.Result, []rule.Finding) {
	t.Helper()
	checker, path := p.engine, filepath.Join(p.dir, name)
	settings, err := checker.Config(filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	result, err := checker.Check(t.Context(), engine.Input{Path: path, Text: text, Kind: p.kind, Config: settings, Root: p.dir})
	if err != nil || result.Panics != nil || result.Broken != nil {
		t.Fatal(err, result)
	}
	var own []rule.Finding
	for _, finding := range result.Findings {
		if finding.Rule.Code == r.Code {
			own = append(own, finding)
		}
	}
	return result, own
}

func TestRules(t *testing.T) {
	for _, r := range kind.Catalog.Rules {
		t.Run(r.Code, func(t *testing.T) {
			t.Parallel()
			p := openProject(t, r)
			if _, found := p.check(t, r, p.example, r.Bad+"\n"); len(found) == 0 {
				t.Error("the rule does not fire on its bad example")
			}
			if _, found := p.check(t, r, p.example, r.Good+"\n"); len(found) > 0 {
				t.Errorf("the rule fires on its good example: %s", found[0].Message)
			}
			marks := 0
			for _, name := range p.names {
				if strings.HasSuffix(name, ".md") {
					marks += strings.Count(p.files[name], "⟦")
					p.testDocument(t, r, name)
				}
			}
			if marks == 0 {
				t.Error("the test marks no finding")
			}
		})
	}
}

func (p *project) testDocument(t *testing.T, r *rule.Rule, name string) {
	for form, save := range savedAs {
		want := save(p.files[name])
		text := unmark(want)
		result, found := p.check(t, r, name, text)
		var marks []source.Edit
		var fixes []fix.Fix
		for _, finding := range found {
			marks = append(marks, source.Edit{Span: finding.Span, Text: "⟦" + finding.In(text) + "⟧"})
			if safe := finding.SafeFix(); safe != nil {
				fixes = append(fixes, *safe)
			}
		}
		if diff := gocmp.Diff(want, source.Apply(text, marks)); diff != "" {
			t.Errorf("%s, %s: findings (-want +got):\n%s", name, form, diff)
			return
		}
		if fixed, ok := p.files[name+".fixed"]; ok {
			if diff := gocmp.Diff(save(fixed), source.Apply(text, fix.Edits(result.Doc, fixes...))); diff != "" {
				t.Errorf("%s, %s: fixed text (-want +got):\n%s", name, form, diff)
				return
			}
		}
	}
}
