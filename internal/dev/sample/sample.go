// Package sample makes the documents that benchmarks run on. The same seed gives the same text.
package sample

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	subjects = []string{"The section", "Each payment", "The nightly run", "A refused request", "The account record", "The clerk"}
	verbs    = []string{"updates", "is compared with", "is written to", "depends on", "clears", "is checked against"}
	objects  = []string{"the agreed credit limit", "the customer's balance", "the audit trail", "yesterday's totals", "the card file"}
	endings  = []string{"before any money moves", "when the branch is open", "so that nothing is posted twice", "unless the account is closed"}
	names    = []string{"WS-NEW-BAL", "ACCT-CREDIT-LIMIT", "2000-POST-TRAN", "WS-REASON-CODE", "PAY01", "TRAN-RECORD"}
)

// ProgramPath is where a section doc expects [Program].
const ProgramPath = "cobol/PAY01.CBL"

const programLines = 2000

// Program returns the COBOL that every section doc cites.
func Program() string {
	lines := []string{"IDENTIFICATION DIVISION.", "PROGRAM-ID. PAY01.", "DATA DIVISION.", "WORKING-STORAGE SECTION.", "01 TRAN-RECORD.",
		"    05 WS-NEW-BAL PIC S9(9)V99.", "    05 ACCT-CREDIT-LIMIT PIC S9(9)V99.", "    05 WS-REASON-CODE PIC 9(4).",
		"PROCEDURE DIVISION.", "2000-POST-TRAN.", "    EXIT."}
	for step := 1; len(lines) < programLines; step++ {
		lines = append(lines, fmt.Sprintf("%d-CHECK-LIMIT.", 3000+step), "    IF WS-NEW-BAL > ACCT-CREDIT-LIMIT", "        MOVE 102 TO WS-REASON-CODE",
			"    ELSE", "        PERFORM 2000-POST-TRAN", "    END-IF", "    INITIALIZE TRAN-RECORD.")
	}
	const sequenceArea = "       "
	return sequenceArea + strings.Join(lines, "\n"+sequenceArea) + "\n"
}

// citedLine keeps a range that starts at the result inside the program.
func citedLine(n int) int { return 20 + n%(programLines-40) }

// Sentences returns about size bytes of prose on one line.
func Sentences(size int) string {
	w := &writer{random: rand.New(rand.NewPCG(1, 0))}
	for w.Len() < size {
		w.WriteString(w.sentence() + " ")
	}
	return w.String()
}

type writer struct {
	strings.Builder
	random    *rand.Rand
	footnotes int
}

// SectionDoc returns a section doc of about size bytes, with prose, lists, tables, diagrams and
// footnotes, and about two findings per kilobyte.
func SectionDoc(seed, size int) string {
	w := &writer{random: rand.New(rand.NewPCG(uint64(seed), 0))}
	fmt.Fprintf(w, "# %d. B%d-CHECK-LIMIT\n\n> **Source file:** `cobol/PAY01.CBL` · **Chunk kind:** section\n\n", seed%90+1, 100+seed%900)
	w.WriteString("## Summary\n\nRefuses a payment that would take the account past its credit limit.\n\n## Purpose\n\n")
	w.paragraph(8)
	const bytesPerDefinition = 80
	for part := 1; w.Len()+w.footnotes*bytesPerDefinition < size; part++ {
		fmt.Fprintf(w, "## Step %d\n\n", part)
		w.paragraph(4)
		[]func(){w.list, w.table, w.list, w.diagram}[part%4]()
	}
	w.WriteString("## Sources\n\n")
	for n := 1; n <= w.footnotes; n++ {
		fmt.Fprintf(w, "[^src-%d]: `cobol/PAY01.CBL` L%d–L%d — confidence: **high**, evidence: paraphrase.\n", n, citedLine(n*10), citedLine(n*10)+8)
	}
	return w.String()
}

func (w *writer) pick(choices []string) string { return choices[w.random.IntN(len(choices))] }

func (w *writer) sentence() string {
	object := w.pick(objects)
	switch w.random.IntN(10) {
	case 0, 1:
		object = w.pick(names)
	case 2, 3, 4:
		object = "`" + w.pick(names) + "`"
	}
	return w.pick(subjects) + " " + w.pick(verbs) + " " + object + " " + w.pick(endings) + "."
}

func (w *writer) paragraph(sentences int) {
	for i := range sentences {
		w.WriteString(w.sentence() + []string{" ", "\n"}[i%2])
	}
	w.WriteString(w.sentence())
	if w.random.IntN(8) == 0 {
		fmt.Fprintf(w, " [PAY01.CBL:L%d-L%d]\n\n", citedLine(w.Len()), citedLine(w.Len())+5)
		return
	}
	w.footnotes++
	fmt.Fprintf(w, "[^src-%d]\n\n", w.footnotes)
}

func (w *writer) list() {
	for i := range 4 {
		fmt.Fprintf(w, "- **Case %d** — %s\n", i+1, w.sentence())
	}
	w.WriteString("\n")
}

func (w *writer) table() {
	w.WriteString("| Variable | Mode | Notes |\n|---|---|---|\n")
	for range 4 {
		fmt.Fprintf(w, "| `%s` | R/W | %s |\n", w.pick(names), w.sentence())
	}
	w.WriteString("\n")
}

func (w *writer) diagram() {
	w.WriteString("```mermaid\nflowchart TD\n  A[Read the account] --> B{Over the limit?}\n  B -- yes --> C[Refuse]\n  B -- no --> D[Post]\n```\n\n")
}
