package engine

import (
	"cmp"
	"path/filepath"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/workspace/cache"
)

// Config returns the nearest config in or above an absolute folder, or the default.
func (e *Engine) Config(folder string) (*config.Config, error) {
	home := e.Files.Nearest(folder, config.FileNames...)
	for _, name := range config.FileNames {
		if path := filepath.Join(home, name); home != "" && e.Files.Exists(path) {
			return e.ConfigFile(path)
		}
	}
	return &config.Config{}, nil
}

// ConfigFile returns the config at an absolute path, which must exist.
func (e *Engine) ConfigFile(path string) (*config.Config, error) {
	type key struct{ path string }
	return cache.Derive(e.Files, key{path}, func(files *cache.View) (*config.Config, error) {
		files.Watch(path)
		format := e.Catalog.ConfigFormat()
		own, _ := e.Through(files).TeamRules(filepath.Dir(path)) // a check reports the broken ones
		for _, each := range own {
			format.Codes = append(format.Codes, each.Rule.Code)
		}
		return format.Read(path)
	})
}

// ProjectRoot returns the folder of the nearest config, else the git root, else fallback.
func ProjectRoot(files *cache.View, folder, fallback string) string {
	return cmp.Or(files.Nearest(folder, config.FileNames...), files.Nearest(folder, ".git"), fallback)
}
