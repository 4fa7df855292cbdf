package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

const benchDocuments, benchSources, benchCommits, benchCitations = 30, 20, 200, 500

// driftedHistory returns a fast-import stream. Each commit adds a line to the top of one source
// file and a few true citations to one document, so later commits move most of them.
func driftedHistory() *bytes.Buffer {
	var stream bytes.Buffer
	put := func(name, text string) {
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(text), text)
	}
	var sources [benchSources]string
	var documents [benchDocuments]string
	var added [benchSources]int
	for commit, cited := 0, 0; commit < benchCommits; commit++ {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 0\n", 1_700_000_000+commit)
		for s := range sources {
			switch {
			case commit == 0:
				for line := range 400 {
					sources[s] += fmt.Sprintf("total%d_%d := compute(%d)\n", s, line, line)
				}
			case s == commit%benchSources:
				sources[s] = fmt.Sprintf("// note %d\n", commit) + sources[s]
				added[s]++
			default:
				continue
			}
			put(fmt.Sprintf("src/file%d.go", s), sources[s])
		}
		d := commit % benchDocuments
		for ; cited < (commit+1)*benchCitations/benchCommits; cited++ {
			s := cited * 7 % benchSources
			first := added[s] + cited*13%390 + 1
			documents[d] += fmt.Sprintf("Claim %d rests on `src/file%d.go:%d-%d`.\n\n", cited, s, first, first+5)
		}
		put(fmt.Sprintf("docs/doc%d.md", d), documents[d])
	}
	return &stream
}

// BenchmarkCheckAgainstBlame times check against a git blame of each document in turn. The target is a ratio of 1.5 at most.
func BenchmarkCheckAgainstBlame(b *testing.B) {
	testenv.Need(b, "git")
	repo := testenv.NewRepo(b, b.TempDir())
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = repo.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		return cmd
	}
	run := func(cmd *exec.Cmd) (string, time.Duration) {
		start := time.Now()
		out, err := cmd.CombinedOutput()
		if err != nil {
			b.Fatalf("%v: %v\n%s", cmd, err, out)
		}
		return string(out), time.Since(start)
	}
	load := command("git", "fast-import", "--quiet")
	load.Stdin = driftedHistory()
	run(load)
	repo.Git("reset", "--quiet", "--hard")

	traced, trace := command("proofmark", "check"), filepath.Join(b.TempDir(), "trace")
	traced.Env = append(traced.Env, "GIT_TRACE="+trace)
	out, _ := run(traced)
	moved := strings.Count(out, "CITATION_MOVED")
	if moved < benchCitations*3/4 {
		b.Fatalf("only %d citations moved:\n%s", moved, out)
	}
	log, err := os.ReadFile(trace)
	if err != nil {
		b.Fatal(err)
	}

	var checking, blaming time.Duration
	for b.Loop() {
		_, took := run(command("proofmark", "check"))
		checking += took
		for d := range benchDocuments {
			_, took := run(command("git", "blame", fmt.Sprintf("docs/doc%d.md", d)))
			blaming += took
		}
	}
	b.ReportMetric(float64(checking.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(checking)/float64(blaming), "check/blame")
	b.ReportMetric(float64(bytes.Count(log, []byte("trace: built-in: git "))), "git-processes")
	b.ReportMetric(float64(moved), "moved")
}
