package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

// Files of testdata/formats/v1.
const (
	menuDoc        = "notes/café menu.md"
	menuReview     = ".proofmark/reviews/" + menuDoc + ".json"
	blendRule      = ".proofmark/rules/team_vague_blend.yaml"
	baselineFile   = ".proofmark-baseline.json"
	profileFile    = "config/templates/section-doc.profile.yaml"
	chargeSource   = "repos/library/FINE01.CBL"
	chargeSidecar  = sidecarFolder + "/FINE01.CBL__procedure__a100-charge__en.json"
	chargeSemantic = sidecarFolder + "/FINE01.CBL__procedure__a100-charge__en.semantic.json"
)

// Commands that work on it.
const (
	runSection = "section --bundle " + chargeBundle
	runSweep   = "sweep --source FINE01.CBL"
	runIngest  = "packet ingest packet/reply.json"
	runPropose = "rules propose packet/reply.json"
	runPack    = "packet create --mode all --out other"
	runEvent   = "pr audit --event event.json"
	runRender  = "render notes/review.md --emit annotations"
	runReview  = "autoreview set"
)

func newSample(tb testing.TB) *tree {
	return copyOf(tb, os.DirFS(filepath.Join(testenv.Root(), "testdata", "formats", "v1")))
}

// release prepares a command line, whose words have no spaces, for the binary as it is shipped.
func (t *tree) release(line string) *exec.Cmd {
	cmd := exec.CommandContext(t.tb.Context(), testenv.ReleaseBinary(t.tb), strings.Fields(line)...)
	cmd.Dir, cmd.Env = t.Dir, append(os.Environ(), "XDG_DATA_HOME="+filepath.Join(filepath.Dir(t.Dir), "data"))
	return cmd
}

type ending struct {
	Code           int
	Stdout, Stderr string
}

func (t *tree) finish(cmd *exec.Cmd) ending {
	t.tb.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.tb.Fatal(err)
	}
	return ending{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect wants a command to end with the code, and to say each of the texts on standard error.
func (t *tree) expect(cmd *exec.Cmd, code int, texts ...string) ending {
	t.tb.Helper()
	got := t.finish(cmd)
	ok := got.Code == code
	for _, text := range texts {
		ok = ok && strings.Contains(got.Stderr, text)
	}
	if !ok {
		t.tb.Errorf("%q: %v, want exit code %d and %q\n%.600s", cmd.Args[1:], cmd.ProcessState, code, texts, got.Stderr)
	}
	return got
}

// files returns the content of every file.
func (t *tree) files() map[string]string {
	files := map[string]string{}
	must(t.tb, fs.WalkDir(os.DirFS(t.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = t.Read(name)
		}
		return err
	}))
	return files
}
