package walk

import (
	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/workspace/repo"
	"github.com/proofmark/proofmark/internal/workspace/workdir"
)

// Configs returns a [Walker.Config] for a --config flag: the nearest config if it is empty, else that file.
func Configs(e *engine.Engine, dir workdir.Dir, flag string) func(folder string) (*config.Config, error) {
	if flag == "" {
		return e.Config
	}
	inside, err := e.ConfigFile(dir.Abs(flag))
	if err != nil {
		return func(string) (*config.Config, error) { return nil, err }
	}
	// The globs of ci/strict.yaml are meant for the project, not for ci/.
	outside := *inside
	outside.Dir = dir.Path
	return func(folder string) (*config.Config, error) {
		if repo.Within(inside.Dir, folder) {
			return inside, nil
		}
		return &outside, nil
	}
}
