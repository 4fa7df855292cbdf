package engine

import (
	"path/filepath"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/workspace/filecache"
)

// Config returns the nearest config in or above an absolute folder, or the default.
func (e *Engine) Config(dir string) (*config.Config, error) {
	for {
		for _, name := range config.FileNames {
			found, err := e.loadConfig(filepath.Join(dir, name))
			if found != nil || err != nil {
				return found, err
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return &config.Config{}, nil
		}
		dir = parent
	}
}

// ConfigFile returns the config at an absolute path, which must exist.
func (e *Engine) ConfigFile(path string) (*config.Config, error) {
	found, err := e.loadConfig(path)
	if found == nil && err == nil {
		return e.readConfig(path) // for the system's own word on why it is not there
	}
	return found, err
}

func (e *Engine) loadConfig(path string) (*config.Config, error) {
	found, err := filecache.Load(&e.files, path, e.readConfig)
	if err != nil {
		return e.readConfig(path) // the code that was unknown may have got its rule file since
	}
	return found, nil
}

func (e *Engine) readConfig(path string) (*config.Config, error) {
	codes := rule.Codes()
	own, _ := e.TeamRules(filepath.Dir(path)) // a check reports the broken ones
	for _, each := range own {
		codes = append(codes, each.Rule.Code)
	}
	return config.Read(path, codes)
}
