package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

func openTerminal(t *testing.T) (screen, device *os.File) {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		testenv.Missing(t, "there is no pseudo-terminal")
	}
	t.Cleanup(func() { screen.Close() })
	if err := unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if err != nil {
		t.Fatal(err)
	}
	device, err = os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	return screen, device
}

func TestALongRunShowsProgress(t *testing.T) {
	testenv.Need(t, "git")
	project := testenv.NewRepo(t, t.TempDir())
	project.Write("a.go", "package a\n")
	project.Write("a.md", "See `a.go:9`.\n")
	project.Commit("Start")

	// This git waits until the test has seen the progress.
	git, _ := exec.LookPath("git")
	bin := t.TempDir()
	gate := filepath.Join(bin, "open")
	script := "#!/bin/sh\nwhile [ ! -e '" + gate + "' ]; do sleep 0.05; done\nexec '" + git + "' \"$@\"\n"
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	screen, device := openTerminal(t)
	check := exec.CommandContext(t.Context(), testenv.Binary(t), "check")
	check.Dir, check.Stdout, check.Stderr = project.Dir, device, device
	check.Env = append(os.Environ(), "NO_COLOR=1", "PATH="+bin+":"+os.Getenv("PATH"))
	if err := check.Start(); err != nil {
		t.Fatal(err)
	}
	device.Close()

	reader := bufio.NewReader(screen)
	first, err := reader.ReadString(',')
	if err != nil || first != "\rChecking... 0 done," {
		t.Errorf("the run began with %q, %v", first, err)
	}
	if err := os.WriteFile(gate, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(reader) // a terminal ends with an error
	_ = check.Wait()              // the finding makes it fail
	if !regexp.MustCompile(`\r +\ra\.md:1:6: error`).Match(rest) || !strings.HasSuffix(string(rest), "1 error in 1 file.\r\n") {
		t.Errorf("the progress was not cleared for the report: %q", rest)
	}
}
