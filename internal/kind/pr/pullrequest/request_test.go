package pullrequest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/kind"
	"github.com/proofmark/proofmark/internal/kind/pr/pullrequest"
)

func branch(t *testing.T, message string, files map[string]string) *testenv.Repo {
	repo := testenv.NewRepo(t, t.TempDir())
	repo.Commit("Base")
	repo.Git("checkout", "--quiet", "-b", "work")
	for name, text := range files {
		repo.Write(name, text)
	}
	repo.Commit(message)
	return repo
}

func gather(t *testing.T, repo *testenv.Repo, options pullrequest.Options) *pullrequest.Request {
	checker := engine.New(kind.Catalog)
	t.Cleanup(checker.Close)
	return pullrequest.Gather(checker.Workspace(engine.Input{Root: repo.Dir}), nil, options)
}

func TestTiers(t *testing.T) {
	for _, c := range []struct {
		lines          []int
		message, title string
		want           pullrequest.Tier
	}{
		{[]int{4}, "fix: a", "", pullrequest.Typo},
		{[]int{5}, "fix: a", "", pullrequest.Simple},
		{[]int{1, 1, 47}, "fix: a\n\nBREAKING CHANGE: none", "", pullrequest.Simple},
		{[]int{1, 1, 48}, "fix: a", "", pullrequest.Full},
		{[]int{1, 1, 1, 1}, "fix: a", "", pullrequest.Full},
		{[]int{1}, "fix(api)!: a", "", pullrequest.Breaking},
		{[]int{1}, "fix: a", "feat!: a", pullrequest.Breaking},
		{nil, "fix: a", "", pullrequest.Simple},
	} {
		files := map[string]string{"PR_BODY.md": strings.Repeat("not counted\n", 99)}
		for i, count := range c.lines {
			files[fmt.Sprint(i)] = strings.Repeat("x\n", count)
		}
		if got := gather(t, branch(t, c.message, files), pullrequest.Options{Title: c.title}).Tier; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTheBaseIsTheRemotesDefaultBranch(t *testing.T) {
	repo := branch(t, "One", map[string]string{"a": "x\n"})
	repo.Git("remote", "add", "origin", "ssh://git@ssh.github.com:443/Acme/bank.git")
	repo.Git("update-ref", "refs/remotes/origin/trunk", "HEAD")
	repo.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
	repo.Write("b", "x\n")
	repo.Commit("Two")
	for base, want := range map[string]int{"": 1, "trunk": 1, "main": 2} {
		if r := gather(t, repo, pullrequest.Options{Base: base}); len(r.Files) != want || r.Repository != "github.com/Acme/bank" {
			t.Errorf("base %q: %+v", base, r)
		}
	}
	if r := gather(t, repo, pullrequest.Options{Base: "--output=x"}); !errors.Is(r.NoDiff, pullrequest.ErrUnknownBase) {
		t.Errorf("an unknown base gave %v", r.NoDiff)
	}
}

func TestCountTests(t *testing.T) {
	files := map[string]string{
		"test_a.py": "def test_a():\nasync def test_b():\ndef helper():\n", "a.test.ts": "it('a', () => {})\n  test(\"b\", f)\n",
		"ATest.java": "@Test\n", "ATests.cs": "[Fact]\n", "lib.rs": "#[test]\n#[tokio::test]\n#[cfg(test)]\n",
	}
	if count, ok := gather(t, branch(t, "Add", files), pullrequest.Options{}).CountTests(); !ok || count.Net != 8 {
		t.Errorf("got %+v, %t", count, ok)
	}
	for name, text := range map[string]string{"a_test.go": "func TestA(t *testing.T) {\nt.Run(name, f)\n", "spec/a_spec.rb": "it 'a' do\n"} {
		if _, ok := gather(t, branch(t, "Add", map[string]string{name: text}), pullrequest.Options{}).CountTests(); ok {
			t.Errorf("%s was counted", name)
		}
	}
}
