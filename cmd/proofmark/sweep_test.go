package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

const sidecarFolder = "docs/_reviews/section-doc"

var sweepEnglish = []string{"sweep", "--source", "FINE01.CBL", "--languages", "en"}

// largeTree gives the program many chunks, each with an English document of the default 1,500 words.
func largeTree(tb testing.TB, chunks int) *tree {
	t := newTree(tb)
	rules := strings.Repeat("A reader who returns a book late owes the sum in `LOAN-FINE`, and pays it at the front desk.[^src-1]\n\n", 76)
	t.replace(chargeDoc, "## Sources", "## Rules\n\n"+rules+"## Sources")
	t.replace("config/templates/section-doc.profile.yaml", "60", "1500")
	originals := map[string]string{chargeDoc: t.Read(chargeDoc), chargeBundle: t.Read(chargeBundle), chargeDiagram: t.Read(chargeDiagram)}
	must(tb, os.RemoveAll(t.Path("docs/en")))
	entries := make([]string, chunks)
	for i := range entries {
		stem := fmt.Sprintf("chunk-%04d", i)
		entries[i] = fmt.Sprintf(`{"id": "procedure/%s", "file": "%[1]s.txt"}`, stem)
		for name, text := range originals {
			t.Write(strings.ReplaceAll(name, "a100-charge", stem), strings.ReplaceAll(text, "a100-charge", stem))
		}
	}
	t.Write("docs/_shared/FINE01.CBL/chunks/index.json", `{"chunks": [`+strings.Join(entries, ",")+"]}")
	return t
}

// BenchmarkSweepAgainstCheck times a sweep that writes every sidecar, and one that finds them
// unchanged, against check on the same documents. The target is a ratio of 3 at most.
func BenchmarkSweepAgainstCheck(b *testing.B) {
	pipeline := largeTree(b, 1000)
	timed := func(want string, args ...string) time.Duration {
		start := time.Now()
		if out := string(pipeline.run(0, args...)); !strings.Contains(out, want) {
			b.Fatalf("%v printed %s", args, out)
		}
		return time.Since(start)
	}
	var checking, first, again time.Duration
	for b.Loop() {
		must(b, os.RemoveAll(pipeline.Path(sidecarFolder)))
		checking += timed("No findings in 1000 files", "check", "docs/en")
		first += timed("1000 passed", sweepEnglish...)
		again += timed("1000 passed", sweepEnglish...)
	}
	b.ReportMetric(float64(first.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(first)/float64(checking), "sweep/check")
	b.ReportMetric(float64(again)/float64(checking), "resweep/check")
}
