package terminal

import (
	"strings"
	"testing"
)

func TestProgressRedrawsByThePercentAndLeavesAnEmptyLine(t *testing.T) {
	var out strings.Builder
	bar := &Progress{out: &out, total: 1000}
	for done := range 1000 {
		bar.Show(done + 1)
	}
	bar.Clear()
	full := "[" + strings.Repeat("=", barCells) + "] 1000/1000"
	if want := full + "\r" + strings.Repeat(" ", len(full)) + "\r"; !strings.HasSuffix(out.String(), want) || strings.Count(out.String(), "[") != 101 {
		t.Errorf("drew %q", out.String())
	}
}
