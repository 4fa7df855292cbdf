package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/kind"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	files, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, _ := os.ReadFile(filepath.Join(testenv.Root(), name))
		if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
			t.Errorf("%s is stale; run go generate ./...", name)
		}
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(testenv.Root(), "schema", "proofmark.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	uncommented := regexp.MustCompile(`(?m)^# ([a-z]+:$|exclude:|  )`).ReplaceAllString(config.Starter, "$1")
	for text, valid := range map[string]bool{
		config.Starter:                           true,
		uncommented:                              true,
		"rules:\nsection:\n  min_total_words:\n": true,
		"version: 2":                             false,
		"exlude: [a]":                            false,
		"exclude: a":                             false,
		"kinds: {sectoin: [a]}":                  false,
		"rules: {NO_SUCH_RULE: off}":             false,
		"rules: {FOOTNOTE_UNUSED: loud}":         false,
		"section: {min_total_words: -1}":         false,
		"section: {identifier_lock_regex: '('}":  false,
	} {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err == nil) != valid {
			t.Errorf("the schema says %v of:\n%s", err, text)
		}
		path := filepath.Join(t.TempDir(), config.FileName)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := kind.Catalog.ConfigFormat().Read(path); (err == nil) != valid {
			t.Errorf("the reader says %v of:\n%s", err, text)
		}
	}
}
