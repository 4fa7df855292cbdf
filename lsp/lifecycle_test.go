package lsp

import (
	"context"
	"io"
	"strings"
	"testing"
)

const (
	untitled = "untitled:Untitled-1"
	// faulty has one finding of identifierCode, on onLine(0, 4, 15), with a safe fix that gives mended.
	faulty         = "Add new_balance up.\n"
	mended         = "Add `new_balance` up.\n"
	identifierCode = "IDENTIFIER_NOT_BACKTICKED"

	pulling = `{"textDocument":{"diagnostic":{}},"workspace":{"diagnostics":{"refreshSupport":true}}}`
)

// The protocol's error codes.
const (
	parseError      = -32700
	invalidRequest  = -32600
	methodNotFound  = -32601
	badParams       = -32602
	internalError   = -32603
	notInitialized  = -32002
	cancelled       = -32800
	contentModified = -32801
	requestFailed   = -32803
)

func TestLifecycle(t *testing.T) {
	e := launch(t)
	e.open(untitled, faulty)
	e.refused(e.request("textDocument/hover", about(untitled)), notInitialized)
	e.refused(e.request("initialize", []int{1}), badParams)
	// Lua writes an empty table as [].
	capabilities := e.initialize(`{"workspace":[],"experimental":7}`, object{"rootUri": nil})
	equal(t, "encoding", capabilities["positionEncoding"], any("utf-16"))
	equal(t, "diagnosticProvider", capabilities["diagnosticProvider"], nil)
	e.refused(e.request("initialize", object{}), invalidRequest)
	e.never(publishDiagnostics)
	e.refused(e.request("textDocument/hover", about(untitled)), invalidRequest)
	e.notify("exit", nil)
	equal(t, "exit code", e.exitCode(), 0)
}

func TestExitCodes(t *testing.T) {
	for name, test := range map[string]struct {
		end  func(*editor)
		want int
	}{
		"exit without shutdown":      {func(e *editor) { e.notify("exit", nil) }, 1},
		"input closes":               {func(e *editor) { e.input.Close() }, 1},
		"input closes in a message":  {func(e *editor) { e.write("Content-Length: 50\r\n\r\n{"); e.input.Close() }, 1},
		"input closes when shutdown": {func(e *editor) { e.request("shutdown", nil); e.input.Close() }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			// The server's request for settings is left unanswered.
			e := start(t, `{"workspace":{"configuration":true}}`, nil)
			e.open(untitled, faulty)
			test.end(e)
			equal(t, "exit code", e.exitCode(), test.want)
		})
	}
}

func TestMalformedMessagesAreAnsweredAndSurvived(t *testing.T) {
	e := start(t, pulling, nil)
	e.open(untitled, faulty)
	for _, test := range []struct {
		raw  string
		id   any
		code int // 0 when no answer is due
	}{
		{frame(`{"jsonrpc":"2.0","id":`), nil, parseError},
		{frame(`{"jsonrpc":"2.0","id":"a","method":"shutdown","params":{"x":tru}}`), nil, parseError},
		{frame(``), nil, parseError},
		{frame(strings.Repeat("[", 100_000)), nil, parseError},
		{frame(`[]`), nil, invalidRequest},
		{frame(`42`), nil, invalidRequest},
		{frame(`{"id":"b","method":"shutdown"}`), "b", invalidRequest},
		{frame(`{"jsonrpc":"2.0","id":"c","method":7}`), "c", invalidRequest},
		{frame(`{"jsonrpc":"2.0","id":"d","method":"no/such"}`), "d", methodNotFound},
		{frame(`{"jsonrpc":"2.0","id":"e","method":"textDocument/hover","params":{"position":"x"}}`), "e", badParams},
		{frame(`{"jsonrpc":"2.0","id":"f","method":"textDocument/codeAction"}`), "f", badParams},
		{"Content-Length: many\r\n\r\n{}", nil, parseError},
		{"Content-Length: -2\r\n\r\n{}", nil, parseError},
		{"Content-Type: text/plain\r\n\r\n" + strings.Repeat("x", 200_000), nil, parseError},
		{"Content-Length: 3\r\n\r\n" + `{"too":"short"}`, nil, parseError},
		{frame(`{"jsonrpc":"2.0","method":"$/unknown"}`), nil, 0},
		{frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":3}`), nil, 0},
		{frame(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:other"}}}`), nil, 0},
		{frame(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":99999}}`), nil, 0},
		{frame(`{"jsonrpc":"2.0","id":99999,"result":null}`), nil, 0},
	} {
		e.write(test.raw)
		if test.code != 0 {
			e.refused(test.id, test.code)
		}
		equal(t, "findings after "+test.raw[:min(len(test.raw), 80)], codes(e.pull(untitled, "").Items), identifierCode)
	}
}

func TestBrokenCharactersKeepTheirWidth(t *testing.T) {
	for _, test := range []struct {
		encoding, broken string
		column           int
	}{
		{"utf-8", "\xff\xfe", 3},
		{"utf-16", `\ud83d`, 2},
		{"utf-16", `\ude00\ud83d\u0041`, 4},
	} {
		e := start(t, offering(test.encoding), nil)
		e.write(frame(`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":` +
			`{"uri":"untitled:a","version":1,"text":"` + test.broken + ` new_balance"}}}`))
		equal(t, "range", e.published().Diagnostics[0].Range, onLine(0, test.column, test.column+11))
	}
}

func TestOversizedMessage(t *testing.T) {
	e := start(t, `{}`, nil)
	e.open(untitled, faulty)
	e.published()
	e.write(frame(`{"params":{"contentChanges":[{"text":"\"` + strings.Repeat("x", maxMessageSize) + `"}],` +
		`"textDocument":{"version":2,"uri":"` + untitled + `"}},"method":"textDocument/didChange","jsonrpc":"2.0"}`))
	contains(t, e.shown(), "64 MiB")
	lost := e.published()
	equal(t, "findings", codes(lost.Diagnostics), codeNotChecked)
	equal(t, "version", lost.Version, 2)
	equal(t, "actions for the old text", e.actions(untitled, onLine(0, 5, 5)), nil)

	e.change(untitled, 3, object{"text": faulty})
	equal(t, "findings", codes(e.published().Diagnostics), identifierCode)
}

func TestOversizedRequestIsAnsweredByItsID(t *testing.T) {
	body := `{"jsonrpc":"2.0","method":"m","params":["` + strings.Repeat(`\"`, 1<<20) + `"],"id":7}`
	var out strings.Builder
	s := newServer(nil, io.Discard, io.Discard)
	newStream(strings.NewReader(body), &out, s).refuseOversized(t.Context(), int64(len(body)))
	contains(t, out.String(), `"id":7,"error":{"code":-32600`)
}

func TestCancel(t *testing.T) {
	e := start(t, `{"workspace":{"applyEdit":true}}`, nil)
	e.open(untitled, faulty)
	// The command cannot finish before the editor reads and answers workspace/applyEdit.
	id := e.request("workspace/executeCommand", object{"command": "proofmark.fixAll", "arguments": []string{untitled}})
	e.notify("$/cancelRequest", object{"id": id})
	e.refused(id, cancelled)
	equal(t, "findings", codes(e.published().Diagnostics), identifierCode)
}

func TestPanicCostsOneRequest(t *testing.T) {
	requestHandlers["test/inline"] = func(*server, []byte) (any, error) { panic("inline") }
	requestHandlers["test/job"] = func(*server, []byte) (any, error) {
		return job(func(context.Context) (any, error) { panic("job") }), nil
	}
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	defer serverOut.Close()
	defer editorOut.Close()
	go Serve(serverIn, serverOut, io.Discard)
	e := connect(t, editorOut, editorIn)
	e.initialize(`{}`, nil)
	for _, cause := range []string{"inline", "job"} {
		contains(t, e.refused(e.request("test/"+cause, nil), internalError), cause)
		var logged struct{ Message string }
		e.next("window/logMessage", &logged)
		contains(t, logged.Message, "lifecycle_test.go")
	}
	e.call("shutdown", nil, nil)
}
