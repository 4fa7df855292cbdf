package engine

import (
	"path/filepath"

	"github.com/proofmark/proofmark/internal/config"
	"github.com/proofmark/proofmark/internal/filecache"
	"github.com/proofmark/proofmark/internal/rule"
)

// Config returns the nearest config in or above an absolute folder, or the default.
func (e *Engine) Config(dir string) (*config.Config, error) {
	for {
		for _, name := range config.FileNames {
			found, err := filecache.Load(&e.files, filepath.Join(dir, name), readConfig)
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
	found, err := filecache.Load(&e.files, path, readConfig)
	if found == nil && err == nil {
		return readConfig(path) // for the system's own word on why it is not there
	}
	return found, err
}

func readConfig(path string) (*config.Config, error) { return config.Read(path, rule.Codes()) }
