// Bench measures Proofmark beside rumdl, another Markdown linter, and prints a Markdown table.
// scripts/bench installs rumdl and runs this.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// linter is how to run one of the two programs.
type linter struct {
	program       string
	check, server []string
}

type bench struct {
	ours, peer linter
	documents  documents
	scratch    string
	runs       int
}

type part struct {
	name    string
	measure func(*bench) error
}

func main() {
	log.SetFlags(0)
	rumdl := flag.String("rumdl", "", "rumdl's native `binary`; the npm package's launcher would add Node's start to its times")
	folder := flag.String("documents", "", "measure on copies of the Markdown files in this `folder`, not on generated ones")
	runs := flag.Int("runs", 11, "how many runs each median is taken from")
	only := flag.String("only", "", "measure one `part`: files, keystrokes or large")
	flag.Parse()
	if err := run(*rumdl, *folder, *only, *runs); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(rumdl, folder, only string, runs int) error {
	if rumdl == "" || runs < 1 {
		return errors.New("-rumdl is needed, and -runs must be at least 1")
	}
	// Memory comes first: Linux starts a child's peak at its parent's, and the large documents raise ours.
	parts := []part{{"files", (*bench).manyFiles}, {"keystrokes", (*bench).keystrokes}, {"large", (*bench).largeFiles}}
	parts = slices.DeleteFunc(parts, func(p part) bool { return only != "" && p.name != only })
	if len(parts) == 0 {
		return fmt.Errorf("there is no part %q", only)
	}
	scratch, err := os.MkdirTemp("", "proofmark-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	rumdl, err = filepath.Abs(rumdl)
	if err != nil {
		return err
	}
	b := &bench{
		ours: linter{filepath.Join(scratch, "proofmark.exe"), []string{"check", "--kind", "section", "--format", "json"}, []string{"lsp"}},
		// Its text output is faster than its JSON.
		peer:    linter{rumdl, []string{"check", "--no-cache", "--no-config"}, []string{"server", "--no-config"}},
		scratch: scratch, runs: runs,
	}
	b.documents, err = readDocuments(folder)
	if err != nil {
		return err
	}
	if output, err := exec.Command("go", "build", "-o", b.ours.program, "./cmd/proofmark").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	version, err := exec.Command(rumdl, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s: %w", rumdl, err)
	}
	fmt.Printf("%s, %s, %d cores, medians of %d runs. rumdl's rules are not Proofmark's.\n\n", strings.TrimSpace(string(version)), runtime.Version(), runtime.NumCPU(), runs)
	fmt.Println("| What | Proofmark | rumdl | Ratio |\n|---|---|---|---|")
	for _, each := range parts {
		if err := each.measure(b); err != nil {
			return err
		}
	}
	return nil
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func compare(what string, ours, peer time.Duration) {
	row(what, show(ours), show(peer), fmt.Sprintf("%.1f times as fast", float64(peer)/float64(ours)))
}

func show(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1e3)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.3g MB", float64(bytes)/1e6) }
