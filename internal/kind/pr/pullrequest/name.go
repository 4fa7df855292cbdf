package pullrequest

import (
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

var bodyName = lazy.Regexp(
	`(?i)^(?:pr[-_](?:body|description).*\.(?:md|markdown)|pull[-_]request\.(?:md|markdown)|pullreq[-_]editmsg)$`)

// IsBodyName reports whether a file name is one that PR bodies are saved under.
func IsBodyName(name string) bool { return bodyName.MatchString(name) }

var templateFileName = lazy.Regexp(`(?i)^(?:pr|pull|pullreq|pullrequest)(?:[-_. ].*)?template`)

// IsTemplatePath reports whether a file is a template for PR bodies, by its path.
func IsTemplatePath(path string) bool {
	return templateFileName.MatchString(filepath.Base(path)) || strings.EqualFold(filepath.Base(filepath.Dir(path)), "PULL_REQUEST_TEMPLATE")
}
