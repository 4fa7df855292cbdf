package mermaid

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

var (
	mutantCount = flag.Int("mutants", 600, "how many mutated diagrams Mermaid judges")
	mutantSeed  = flag.Uint64("mutants.seed", 1, "the seed of the mutations")
)

// leastCaught is the share of rejected diagrams that Check must report.
const leastCaught = 0.78

func TestAgreesWithMermaid(t *testing.T) {
	valid := validDiagrams(t)
	diagrams := slices.Concat(valid, listedDiagrams(t), mutants(valid))
	rejected, caught := 0, 0
	for i, verdict := range judge(t, diagrams) {
		problem := Check(strings.Split(diagrams[i], "\n"))
		switch {
		case verdict == "" && problem != nil:
			t.Errorf("false alarm at line %d: %s\n%s", problem.Line+1, problem.Message, diagrams[i])
		case verdict != "" && i < len(valid):
			t.Errorf("Mermaid rejects a valid diagram: %s\n%s", verdict, diagrams[i])
		case verdict != "":
			rejected++
			if problem != nil {
				caught++
			}
		}
	}
	t.Logf("caught %d of the %d that Mermaid rejects, among %d diagrams", caught, rejected, len(diagrams))
	if rejected == 0 || float64(caught) < leastCaught*float64(rejected) {
		t.Errorf("want a share of at least %v", leastCaught)
	}
}

// judge returns the real Mermaid's error for each diagram.
func judge(t *testing.T, diagrams []string) (verdicts []string) {
	t.Helper()
	node := testenv.Need(t, "node")
	if _, err := os.Stat(filepath.Join(testenv.Root(), "node_modules", "mermaid")); err != nil {
		testenv.Missing(t, "the mermaid package is not installed; run npm ci")
	}
	input, err := json.Marshal(diagrams)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), node, filepath.Join(testenv.Root(), "scripts", "mermaid-judge.mjs"))
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	if err := json.Unmarshal(output, &verdicts); err != nil || len(verdicts) != len(diagrams) {
		t.Fatalf("%d verdicts for %d diagrams: %v", len(verdicts), len(diagrams), err)
	}
	return verdicts
}

func validDiagrams(tb testing.TB) (diagrams []string) {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/valid.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	for _, file := range archive.Files {
		diagrams = append(diagrams, string(file.Data))
	}
	return diagrams
}

func listedDiagrams(t *testing.T) (diagrams []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	header := ""
	for line := range strings.Lines(string(data)) {
		if rest, ok := strings.CutPrefix(line, "=="); ok {
			header = strings.TrimLeft(rest, " \n")
		} else if !strings.HasPrefix(line, "# ") {
			diagrams = append(diagrams, header+strings.ReplaceAll(line, "¶", "\n"))
		}
	}
	return diagrams
}

var insertions = append(strings.Split("()[]{}|\";:,#%&@<>-=.+/\\ \n`*~xo1é", ""),
	"end", " end", "(x)", "[x]", `"x"`, "-->", "->", "->>", "--", "%% x", "; x", "::", "<br>", "\nend\n", "note ", "state ")

// mutants makes one or two small edits to each of many copies of the valid diagrams.
func mutants(valid []string) []string {
	random := rand.New(rand.NewPCG(*mutantSeed, 0))
	diagrams := make([]string, *mutantCount)
	for i := range diagrams {
		text := []rune(valid[i%len(valid)])
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text))
			switch random.IntN(5) {
			case 0:
				text = slices.Delete(text, at, min(at+1+random.IntN(3), len(text)))
			case 1:
				lines := strings.SplitAfter(string(text), "\n")
				line := random.IntN(len(lines))
				text = []rune(strings.Join(slices.Delete(lines, line, line+1), ""))
			default:
				text = slices.Insert(text, at, []rune(insertions[random.IntN(len(insertions))])...)
			}
		}
		diagrams[i] = strings.TrimSuffix(string(text), "\n") + "\n"
	}
	return diagrams
}
