package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// ErrNoGit says that git is not installed.
var ErrNoGit = errors.New("git is not on PATH")

const gitTimeout = 2 * time.Minute

// A repository may come from a stranger, so nothing in its config may start a program or reach the
// network. No command here reads the work tree through git, which would run its clean filters.
var (
	safeOptions = []string{
		"--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
		"-c", "log.showSignature=false", "-c", "core.quotePath=false", "-c", "color.ui=false",
	}
	safeEnvironment = []string{"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C"}
	// A git hook sets these for its own repository, and we may be asking about another.
	hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}
)

func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", slices.Concat(safeOptions, args)...)
	command.Dir = dir
	command.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hookVariables, name)
	}), safeEnvironment...)
	return command
}

// gitError is git's own complaint.
type gitError struct {
	status  int
	message string
}

func (e *gitError) Error() string { return e.message }

// runGit is not tied to a check's context: its answer is kept, and the check after the next keystroke wants it too.
func runGit(dir string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	command := gitCommand(ctx, dir, args...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	switch {
	case err == nil:
		return string(out), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNoGit
	case ctx.Err() != nil:
		return "", fmt.Errorf("git %s took more than %v", args[0], gitTimeout)
	}
	reason, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	if reason == "" {
		reason = err.Error()
	}
	return "", &gitError{command.ProcessState.ExitCode(), fmt.Sprintf("git %s failed: %s", args[0], strings.TrimPrefix(reason, "fatal: "))}
}

// orNothing drops the error with which some commands say that nothing matched.
func orNothing(out string, err error) (string, error) {
	if failure, ok := errors.AsType[*gitError](err); ok && failure.status == 1 {
		return "", nil
	}
	return out, err
}

func splitNUL(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
