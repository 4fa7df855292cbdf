package main

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// A form is how one file is saved. It returns the file's name and bytes.
type form func(name, text string) (string, string)

func everywhere(change func(string) string) form {
	return func(name, text string) (string, string) { return name, change(text) }
}

func encoded(as encoding.Encoding) form {
	return everywhere(func(text string) string {
		if data, err := as.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n")); err == nil {
			return data
		}
		return text // Windows-1252 has few scripts
	})
}

// respaced takes, for each extension, a pattern and its replacement.
func respaced(changes map[string][2]string) form {
	return func(name, text string) (string, string) {
		if change, ok := changes[path.Ext(name)]; ok {
			text = regexp.MustCompile(change[0]).ReplaceAllString(text, change[1])
		}
		return name, text
	}
}

// decomposed leaves the other files composed, so that the two forms have to be compared.
func decomposed(documents bool) form {
	return func(name, text string) (string, string) {
		if strings.HasSuffix(name, ".md") == documents {
			text = norm.NFD.String(text)
		}
		return name, text
	}
}

var forms = map[string]form{
	"CRLF": everywhere(strings.NewReplacer("\n", "\r\n").Replace),
	"CR":   everywhere(strings.NewReplacer("\n", "\r").Replace),
	"mixed": everywhere(func(text string) (mixed string) {
		for i, line := range strings.SplitAfter(text, "\n") {
			mixed += strings.Replace(line, "\n", []string{"\r", "\r\n", "\n"}[i%3], 1)
		}
		return mixed
	}),
	"no final newline": everywhere(func(text string) string { return strings.TrimSuffix(text, "\n") }),
	"BOM":              encoded(unicode.UTF8BOM),
	"UTF-16 LE":        encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16 BE":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"Windows-1252":     encoded(charmap.Windows1252),
	"tabs": respaced(map[string][2]string{
		".md": {`(?m)^(#+|-) (\S)`, "$1\t$2"}, ".json": {`(?m)^ +`, "\t"}, ".yaml": {`: `, ":\t"}, ".go": {`(?m)^ +`, "\t"},
	}),
	"non-breaking spaces": respaced(map[string][2]string{
		".md": {`(\pL) (\p{Ll})`, "$1\u00a0$2"}, ".json": {`(?m)^ `, "\u00a0"}, ".yaml": {` `, "\u00a0"}, ".go": {`(?m)^ `, "\u00a0"},
	}),
	"decomposed documents": decomposed(true),
	"decomposed settings":  decomposed(false),
	"decomposed paths": func(name, text string) (string, string) {
		if strings.HasPrefix(name, "packet/") {
			return name, text
		}
		return norm.NFD.String(name), text
	},
}

// incidental is what rightly depends on the form: columns count code points, and hashes bytes.
var incidental = regexp.MustCompile(`"(?:end_)?column":\d+|\.md:\d+:\d+|[0-9a-f]{64}|"ts":"[^"]*"|"duration_s":[\d.e-]+|reports/autoreview-[\d-]+`)

// resultsOf saves every file of the sample in a form, and runs each command that reads some of them.
func resultsOf(t *testing.T, save form) map[string]ending {
	sample := newSample(t)
	sample.Write(".gitignore", "# Made by a script.\nnotes/généré.md\n*.log\n")
	sample.Write("notes/généré.md", "Left out.[^x]\n")
	files := sample.files()
	must(t, os.RemoveAll(sample.Dir))
	for name, text := range files {
		// The pipeline's manifest and the Italian sidecar go by the bytes of these two.
		if name != chargeSource && !strings.HasPrefix(name, "docs/it/") {
			name, text = save(name, text)
		}
		sample.Write(name, text)
	}
	results := map[string]ending{}
	for _, line := range []string{
		"check --format json", runSweep, runSection + " --no-write --all-rules", runSection + " --no-write --language it", "rules test",
		"pr audit --format json PR_BODY.md", runEvent, runRender, runIngest, runPropose, runReview + " --format json",
	} {
		got := sample.finish(sample.release(line))
		if got.Code > 1 || got.Stdout == "" {
			t.Errorf("%s: exit code %d\n%s", line, got.Code, got.Stderr)
		}
		results[line] = ending{Code: got.Code, Stdout: incidental.ReplaceAllString(norm.NFC.String(strings.ReplaceAll(got.Stdout, "\u00a0", " ")), "")}
	}
	return results
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	clean := resultsOf(t, everywhere(strings.Clone))
	for _, kind := range []string{"section", "pr", "writeup", "requirements", "general"} {
		if !strings.Contains(clean["check --format json"].Stdout, `"kind":"`+kind+`","findings":[`+"\n") {
			t.Errorf("the sample has no finding in a document of the kind %s", kind)
		}
	}
	for name, save := range forms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if diff := cmp.Diff(clean, resultsOf(t, save)); diff != "" {
				t.Errorf("-clean +saved:\n%s", diff)
			}
		})
	}
}
