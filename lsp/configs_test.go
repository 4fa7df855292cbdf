package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/analysis/config"
)

func level(name string) string { return "version: 1\nrules:\n  " + identifierCode + ": " + name + "\n" }

func inFolders(dirs ...string) object {
	var folders []object
	for _, dir := range dirs {
		folders = append(folders, object{"uri": fileURI(dir), "name": "folder"})
	}
	return object{"workspaceFolders": folders}
}

func (e *editor) severity() int { return e.published().Diagnostics[0].Severity }

func (e *editor) filesChanged() {
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []any{}})
}

func TestBrokenConfigIsShownOnceAndTheLastGoodStays(t *testing.T) {
	dir := t.TempDir()
	path, address := filepath.Join(dir, config.FileName), fileURI(dir, "docs", "a.md")
	writeFile(t, path, level("error"))
	e := start(t, `{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}`, nil)
	var registered struct{ Registrations []struct{ Method string } }
	e.next("client/registerCapability", &registered)
	equal(t, "registered", registered.Registrations[0].Method, "workspace/didChangeWatchedFiles")
	e.open(address, faulty)
	equal(t, "severity", e.severity(), 1)

	writeFile(t, path, level("loud"))
	e.filesChanged()
	contains(t, e.shown(), path+":3:")
	equal(t, "severity while broken", e.severity(), 1)
	e.change(address, 2, object{"text": "\n" + faulty})
	equal(t, "severity after an edit", e.severity(), 1)
	e.open(fileURI(dir, "other", "b.md"), faulty)
	equal(t, "severity in another folder", e.severity(), 1)

	writeFile(t, path, level("warn"))
	e.filesChanged()
	equal(t, "severities once mended", []int{e.severity(), e.severity()}, []int{2, 2})
	writeFile(t, path, level("loud"))
	e.filesChanged()
	contains(t, e.shown(), path+":3:")
	e.published()
	e.published()
	e.never(showMessage)
}

func TestNewConfigIsFoundWithoutWatchers(t *testing.T) {
	dir := t.TempDir()
	address := fileURI(dir, "docs", "a.md")
	e := start(t, pulling, nil)
	e.open(address, faulty)
	first := e.pull(address, "")
	equal(t, "findings", codes(first.Items), identifierCode)
	writeFile(t, filepath.Join(dir, config.FileName), "exclude: [docs]\n")
	e.next("workspace/diagnostic/refresh", nil)
	equal(t, "findings when excluded", e.pull(address, first.ResultID).Items, []diagnostic{})
	equal(t, "actions when excluded", e.actions(address, onLine(0, 5, 5)), nil)
}

func TestWhichConfigApplies(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(first, config.FileName), level("error"))
	writeFile(t, filepath.Join(second, config.FileName), level("warn"))
	writeFile(t, filepath.Join(second, "ci", "strict.yaml"), level("error"))
	e := start(t, `{}`, inFolders(first, second))
	e.open(untitled, faulty)
	equal(t, "untitled", e.severity(), 1)
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": inFolders(first)["workspaceFolders"]}})
	equal(t, "untitled, the first folder gone", e.severity(), 2)
	e.notify("textDocument/didClose", about(untitled))
	e.published()

	e.open(fileURI(second, "deep", "a.md"), faulty)
	equal(t, "the nearest", e.severity(), 2)
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"proofmark": object{"configPath": "ci/strict.yaml"}}})
	equal(t, "configPath", e.severity(), 1)
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"proofmark": object{"configPath": "${workspaceFolder}/ci/strict.yaml"}}})
	equal(t, "configPath from the workspace folder", e.severity(), 1)
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"proofmark": object{"configPath": "absent.yaml"}}})
	contains(t, e.shown(), filepath.Join(second, "absent.yaml"))
}

func TestSettingsSection(t *testing.T) {
	e := launch(t)
	e.initialize(`{"workspace":{"configuration":true}}`, object{"initializationOptions": object{"run": "often"}})
	contains(t, e.shown(), `"often"`)
	e.next("workspace/configuration", nil)
	e.open(untitled, faulty)
	e.published()
	var edits []textEdit
	e.call("textDocument/willSaveWaitUntil", saving(1), &edits)
	equal(t, "edits by default", edits, nil)

	e.section = object{"fixOnSave": true}
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
	e.published()
	e.call("textDocument/willSaveWaitUntil", saving(1), &edits)
	equal(t, "saved text", edited(faulty, edits, "utf-16"), mended)
}

func TestNoFixOnSaveUnderAConfigThatWasNeverRead(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, config.FileName), level("of"))
	e := start(t, `{}`, object{"rootUri": fileURI(dir), "initializationOptions": object{"fixOnSave": true}})
	e.open(untitled, faulty)
	contains(t, e.shown(), "default config")
	var edits []textEdit
	e.call("textDocument/willSaveWaitUntil", saving(1), &edits)
	equal(t, "edits", edits, nil)
}

func TestAllowWord(t *testing.T) {
	for _, marker := range []string{"workspace folder", "git root", "config"} {
		t.Run(marker, func(t *testing.T) {
			dir := t.TempDir()
			path, address := filepath.Join(dir, config.FileName), fileURI(dir, "docs", "a.md")
			var extra object
			switch marker {
			case "workspace folder":
				extra = inFolders(dir)
			case "git root":
				must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o755))
			default:
				writeFile(t, path, "version: 1\n")
			}
			e := start(t, pulling, extra)
			e.open(address, "<!-- proofmark: kind=section -->\n\nPaid by ACME today.\n")
			contains(t, codes(e.pull(address, "").Items), identifierCode)
			allow := titled(t, e.actions(address, onLine(2, 9, 9)), "Allow ACME in this project")
			e.call("workspace/executeCommand", allow.Command, nil)
			e.next("workspace/diagnostic/refresh", nil)
			equal(t, "still reported", strings.Contains(codes(e.pull(address, "").Items), identifierCode), false)
			written, err := os.ReadFile(path)
			must(t, err)
			contains(t, string(written), `- "ACME"`)
		})
	}
}
