package lsp

import (
	"cmp"
	"maps"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// configs keeps documents working while their config is broken, as it is when someone edits it.
type configs struct {
	mu       sync.Mutex
	lastGood map[string]*config.Config // by the config's path
	served   map[string]*config.Config // the last good one, by the folder of a document
	reported map[string]string         // the problem last shown, by the config's path
}

// configAt returns the config in force at a place. It is nil when that is broken and was never good.
func (s *server) configAt(e *engine.Engine, p place) *config.Config {
	found, err := readConfig(e, p)
	found, news := s.configs.remember(p, found, err)
	switch {
	case news != nil && found != nil:
		s.show(protocol.MessageTypeError, "%v\nThe last good config stays in force.", news)
	case news != nil:
		s.show(protocol.MessageTypeError, "%v\nThe default config applies meanwhile.", news)
	}
	return found
}

// remember returns the config in force, and a problem only the first time that it meets it.
func (c *configs) remember(p place, found *config.Config, err error) (inForce *config.Config, news error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lastGood == nil {
		c.lastGood, c.served, c.reported = map[string]*config.Config{}, map[string]*config.Config{}, map[string]string{}
	}
	if err == nil {
		if previous := c.served[p.dir()]; previous != nil && previous != found {
			delete(c.reported, previous.Path) // it may have been deleted, not mended
		}
		c.lastGood[found.Path] = found
		c.served[p.dir()] = found
		delete(c.reported, found.Path)
		return found, nil
	}
	path := yamlfile.PathIn(err)
	if c.reported[path] != err.Error() {
		c.reported[path], news = err.Error(), err
	}
	return cmp.Or(c.lastGood[path], c.served[p.dir()]), news
}

// keep forgets what was served to any other folder.
func (c *configs) keep(folders map[string]bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.served, func(folder string, _ *config.Config) bool { return !folders[folder] })
}

func readConfig(e *engine.Engine, p place) (*config.Config, error) {
	if path := p.chosenConfig(); path != "" {
		return e.ConfigFile(path)
	}
	if p.dir() == "" {
		return &config.Config{}, nil
	}
	return e.Config(p.dir())
}
