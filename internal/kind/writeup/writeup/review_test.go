package writeup_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/kind/writeup/writeup"
	"github.com/proofmark/proofmark/internal/markdown"
)

func TestRemarksFindTheirHunksAndLines(t *testing.T) {
	doc, err := markdown.Parse(`nit: before any hunk

~~~patch
--- a/src/a.go
+++ b/src/a.go
@@ -10,2 +10,2 @@
 same
-old
+new
--- a/b.go
+++ b/b.go
@@ -1 +0,0 @@
-gone
~~~

> [!blocker] a.go:11 is wrong

- **Major**: b.go:1 was needed

  ~~~diff
  +a suggestion
  ~~~
- plain item
- Minor: 2

**Minor:** other/a.go:11 is another file

## General comments

> [!NIT]
> a.go:11 again

> [!NIT]: Typo
`)
	if err != nil {
		t.Fatal(err)
	}
	review := writeup.Read(doc, writeup.DefaultTiers)
	var got []string
	for _, remark := range review.Remarks {
		got = append(got, fmt.Sprint(review.Tiers.Name(remark.Tier), " ", remark.Hunk, remark.Line, " ", review.Text(remark)))
	}
	want := []string{
		"NIT -1 -1 before any hunk", "BLOCKER 0 2 a.go:11 is wrong", "MAJOR 1 0 b.go:1 was needed",
		"MINOR 1 -1 other/a.go:11 is another file", "NIT -1 -1 a.go:11 again", "NIT -1 -1 Typo",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(review.Hunks) != 2 {
		t.Errorf("%d hunks\n%s", len(review.Hunks), diff)
	}
}
