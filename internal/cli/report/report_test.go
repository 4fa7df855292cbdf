package report

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/kind"
)

func check(t *testing.T, text string) *engine.Result {
	t.Helper()
	result, err := engine.New(kind.Catalog).Check(t.Context(), engine.Input{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func render(t *testing.T, format Format, result *engine.Result, names ...string) string {
	t.Helper()
	var out bytes.Buffer
	reporter := New(&out, format, kind.Catalog)
	for _, name := range names {
		if err := reporter.Write(reporter.Render(name, result)); err != nil {
			t.Fatal(err)
		}
	}
	if err := reporter.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCaretsLineUp(t *testing.T) {
	for before, cells := range map[string]int{
		"abc": 3, "日本語": 6, "e\u0301": 1, "a\tb": 6, "😀": 2, "👩\u200d💻": 2, "❤\ufe0f": 2, "a\u202eb": 3,
		strings.Repeat("長", 300): len("...") + 2*(excerptLength-len(" x[^名]")+2),
	} {
		lines := strings.Split(render(t, Text, check(t, before+" x[^名]"), "a.md"), "\n")
		if want := "      | " + strings.Repeat(" ", cells+2) + "^^^^^"; lines[2] != want {
			t.Errorf("after %q:\n%s\n%s\nwant\n%s", before, lines[1], lines[2], want)
		}
	}
}

func TestOutputPerFindingIsBounded(t *testing.T) {
	const findings = 2000
	result := check(t, "## "+strings.Repeat("long ", 5000)+"\n\n"+strings.Repeat("some words my_var ", findings))
	if len(result.Findings) != findings {
		t.Fatalf("%d findings", len(result.Findings))
	}
	for _, format := range Formats {
		empty := len(render(t, format, result))
		if each := (len(render(t, format, result, "a.md")) - empty) / findings; each > 600 {
			t.Errorf("%s takes %d bytes for a finding", format, each)
		}
	}
}

func TestJSONAndSARIFAreWellFormed(t *testing.T) {
	for _, format := range []Format{JSON, SARIF} {
		for _, text := range []string{"", "a[^1] \a b[^2]"} {
			for _, names := range [][]string{nil, {"a"}, {"\"\\\n\xff", "b"}} {
				if out := render(t, format, check(t, text), names...); !json.Valid([]byte(out)) {
					t.Errorf("%s of %q in %q:\n%s", format, text, names, out)
				}
			}
		}
	}
}

func TestAppendStringRoundTrips(t *testing.T) {
	const text = "a\"\\\\\"\x00\x1b\x7f\u009b\u202e é😀\ufffd"
	encoded := AppendString(nil, "", text)
	var got string
	if err := json.Unmarshal(encoded, &got); err != nil || got != text || bytes.ContainsAny(encoded, "\x7f\u009b\u202e") {
		t.Errorf("%q decodes to %q, %v", encoded, got, err)
	}
}

func TestURI(t *testing.T) {
	if got, want := uriOf("ab:c/é #?%.md"), "ab%3Ac/%C3%A9%20%23%3F%25.md"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestColour(t *testing.T) {
	out := string(textLayout{colour: true}.appendFile(nil, "a.md", check(t, "a[^1]")))
	if !strings.HasSuffix(out, "\x1b[1;31m^^^^\x1b[0m\n") {
		t.Errorf("the carets of an error are not red: %q", out)
	}
}
