package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.lsp.dev/uri"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
)

func writeReply(packet, template string) error {
	var manifest struct {
		PromptHash string `json:"prompt_hash"`
	}
	if err := jsonfile.Read(filepath.Join(packet, "packet.json"), &manifest); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(packet, "reply.json"), []byte(strings.ReplaceAll(template, "HASH", manifest.PromptHash)), 0o644)
}

// desk is a project in which a test runs commands, and perhaps a server.
type desk struct {
	*testenv.Repo
	t      *testing.T
	data   string
	input  io.Writer
	output *bufio.Reader
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	testenv.Need(t, "git")
	return &desk{Repo: testenv.NewRepo(t, t.TempDir()), t: t, data: t.TempDir()}
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.t.Context(), 2*time.Minute) // which only bounds a failure
	d.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "proofmark", args...)
	cmd.Dir, cmd.Env = d.Dir, append(os.Environ(), "XDG_DATA_HOME="+d.data, "GORACE=atexit_sleep_ms=0")
	return cmd
}

func (d *desk) run(args ...string) string {
	d.t.Helper()
	cmd := d.command(args...)
	cmd.Stderr = d.t.Output()
	out, err := cmd.Output()
	d.must(err)
	return strings.TrimSpace(string(out))
}

func (d *desk) serve() {
	server := d.command("lsp")
	input, err := server.StdinPipe()
	d.must(err)
	output, err := server.StdoutPipe()
	d.must(err)
	d.must(server.Start())
	d.t.Cleanup(func() { _ = server.Wait() }) // the end of the test has killed it
	d.input, d.output = input, bufio.NewReader(output)
	d.send(`"id":1,"method":"initialize","params":{"processId":null,"rootUri":%q,"capabilities":{}}`, uri.File(d.Dir))
	d.receive()
	d.send(`"method":"initialized","params":{}`)
}

func (d *desk) send(format string, args ...any) {
	body := `{"jsonrpc":"2.0",` + fmt.Sprintf(format, args...) + "}"
	_, err := fmt.Fprintf(d.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	d.must(err)
}

func (d *desk) receive() []byte {
	header, err := textproto.NewReader(d.output).ReadMIMEHeader()
	d.must(err)
	length, err := strconv.Atoi(header.Get("Content-Length"))
	d.must(err)
	body := make([]byte, length)
	_, err = io.ReadFull(d.output, body)
	d.must(err)
	return body
}

func (d *desk) open(name string) {
	document, err := json.Marshal(map[string]any{"uri": uri.File(d.Path(name)), "languageId": "markdown", "version": 1, "text": d.Read(name)})
	d.must(err)
	d.send(`"method":"textDocument/didOpen","params":{"textDocument":%s}`, document)
}

type diagnostic struct {
	Code, Message string
	Severity      int
	Range         struct{ Start, End struct{ Line, Character int } }
}

// diagnostics returns the next that are published for a document.
func (d *desk) diagnostics(name string) []diagnostic {
	for {
		var message struct {
			Params struct {
				URI         string
				Diagnostics []diagnostic
			}
		}
		d.must(json.Unmarshal(d.receive(), &message))
		if strings.HasSuffix(message.Params.URI, "/"+name) {
			return message.Params.Diagnostics
		}
	}
}

// awaitDiagnostics reads until a document's diagnostics are the wanted ones.
func (d *desk) awaitDiagnostics(name, want string) {
	for got := ""; got != want; d.t.Log(name, got) {
		got = fmt.Sprint(d.diagnostics(name))
	}
}

const roundReply = `{"schema_version":"1","model":"reader","prompt_hash":"HASH",
"findings":[{"page":"a","rule":"proposed","severity":"warn","message":"Say how often.","evidence":"retries as needed"}],
"proposed_rules":[{"title":"Vague limit","namespace":"semantics","severity":"warn","precision":"high","message":"Give the limit.",
"detector":{"kind":"regex","pattern":"as needed"},"example_bad":"It grows as needed.","example_good":"It grows to 4 MB."}]}`

func TestFromPacketToRuleInARunningServer(t *testing.T) {
	d := newDesk(t)
	d.Write("a.md", "# Client\n\nIt retries **as** needed today.\n")
	d.Write("b.md", "# Cache\n\nIt evicts as needed.\n")
	d.serve()
	for _, name := range []string{"a.md", "b.md"} {
		d.open(name)
		d.awaitDiagnostics(name, "[]")
	}

	packet := d.run("packet", "create", "a.md")
	d.must(writeReply(packet, roundReply))
	d.run("packet", "ingest", filepath.Join(packet, "reply.json"))
	d.awaitDiagnostics("a.md", "[{REVIEW-PROPOSED Say how often. (reviewer: reader) 3 {{2 3} {2 24}}}]")

	d.run("rules", "propose", filepath.Join(packet, "reply.json"))
	d.run("rules", "promote", "TEAM_VAGUE_LIMIT")
	d.awaitDiagnostics("b.md", "[{TEAM_VAGUE_LIMIT Give the limit. 2 {{2 10} {2 19}}}]")

	d.send(`"method":"textDocument/didChange","params":{"textDocument":{"uri":%q,"version":2},"contentChanges":[{"text":"# Client\n\nIt retries twice.\n"}]}`, uri.File(d.Path("a.md")))
	d.awaitDiagnostics("a.md", "[]")
}

func TestScreenshotShowsThePageAndLoadsNothing(t *testing.T) {
	testenv.Need(t, "chromium")
	d := newDesk(t)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	d.Write("a.md", strings.ReplaceAll(`<div id="box" style="height:200px;background:#00f"></div>

![logo](SERVER/logo.png) <img src="gone.png" onerror="box.style.background='#f00'">

<meta http-equiv="refresh" content="0;url=SERVER/next">
<script>box.style.background='#f00'</script>
`, "SERVER", server.URL))

	file, err := os.Open(filepath.Join(d.run("packet", "create", "--screenshots"), "screenshots", "a.png"))
	d.must(err)
	defer func() { d.must(file.Close()) }()
	picture, err := png.Decode(file)
	d.must(err)
	if red, _, blue, _ := picture.At(100, 100).RGBA(); red > 0x1000 || blue < 0xf000 {
		t.Errorf("the box is %v, want blue", picture.At(100, 100))
	}
	if height := picture.Bounds().Dy(); height > 400 {
		t.Errorf("the picture is %d pixels high, far more than the page", height)
	}
	if n := requests.Load(); n > 0 {
		t.Errorf("the page made %d requests", n)
	}
}

func TestAPacketFindsItsProjectFromElsewhere(t *testing.T) {
	d := newDesk(t)
	d.Write("a.md", "It retries.\n")
	packet := d.run("packet", "create")
	d.must(writeReply(packet, `{"schema_version":"1","model":"m","prompt_hash":"HASH","proposed_rules":[],
		"findings":[{"page":"a","rule":"SEMANTIC_LIMIT","severity":"warn","message":"How often?"}]}`))
	ingest := d.command("packet", "ingest", "reply.json")
	ingest.Dir, ingest.Stderr = packet, t.Output()
	d.must(ingest.Run())
	if report := d.run("check"); !strings.Contains(report, "How often?") {
		t.Errorf("the finding is not in the project:\n%s", report)
	}
}
