// Package project gives a command the engine and the folders of the project that it runs in.
package project

import (
	"errors"
	"io"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/analysis/standing"
	"github.com/proofmark/proofmark/internal/analysis/walk"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/cli/report"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// Project is the surroundings of one run.
type Project struct {
	Dir    workdir.Dir
	Engine *engine.Engine
	Stdout io.Writer
	Log    report.Log
}

// Open starts from the current folder. The caller closes the engine.
func Open(stdout, stderr io.Writer) (*Project, error) {
	dir, err := workdir.Current()
	if err != nil {
		return nil, exit.With(exit.Input, err)
	}
	return &Project{dir, engine.New(), stdout, report.Log{Out: stderr, Dir: dir}}, nil
}

// Walker finds documents, each with its nearest config.
func (p *Project) Walker() walk.Walker {
	return walk.Walker{Dir: p.Dir, Config: walk.Configs(p.Engine, p.Dir, "")}
}

// Read returns a document that a walk came to, or why it is left out.
func (p *Project) Read(file walk.File) (engine.Input, standing.Foreign, error) {
	input := p.Walker().Input(file)
	if foreign := p.Engine.ForeignPath(input); foreign != "" {
		return input, foreign, nil
	}
	content, err := textfile.Read(file.Path)
	if err != nil {
		return input, "", err
	}
	input.Text = content.Text
	if p.Engine.IsGenerated(input) {
		return input, standing.Generated, nil
	}
	return input, "", nil
}

// Root returns the folder of the nearest config, else the git root, else fallback.
func Root(folder, fallback string) string {
	for _, marks := range [][]string{config.FileNames, {".git"}} {
		if root, ok := workdir.Nearest(folder, marks...); ok {
			return root
		}
	}
	return fallback
}

// Broken returns the error for a check that had to do without some file, with its exit code, or nil.
func Broken(result *engine.Result) error {
	broken := errors.Join(result.Broken...)
	if _, isSettings := errors.AsType[engine.BrokenProfile](broken); isSettings {
		return exit.With(exit.Usage, broken)
	}
	return exit.With(exit.Input, broken)
}
