//go:build unix

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/proofmark/proofmark/internal/dev/testenv"
)

// job is a command that replaces many files of one folder, with the project before and after it.
type job struct {
	line, folder, first string
	before, after       map[string]string
	start               fs.FS
}

func newJobs(t *testing.T) map[string]*job {
	const count = 100
	fixing, sweeping := newTree(t), largeTree(t, count)
	for i := range count {
		fixing.Write(fmt.Sprintf("many/%04d.md", i), "Set max_retry_count first.[^x]\n\n"+strings.Repeat("More words.\n", 200))
		sweeping.Write(fmt.Sprintf("%s/FINE01.CBL__procedure__chunk-%04d__en.json", sidecarFolder, i), "{}\n")
	}
	jobs := map[string]*job{}
	for project, j := range map[*tree]*job{
		fixing:   {line: "check --fix many", folder: "many", first: "0000.md"},
		sweeping: {line: strings.Join(sweepEnglish, " "), folder: sidecarFolder, first: "FINE01.CBL__procedure__chunk-0000__en.json"},
	} {
		j.start, j.before = os.DirFS(project.Dir), project.filesIn(j.folder)
		done := copyOf(t, j.start)
		done.finish(done.release(j.line))
		j.after, jobs[strings.Fields(j.line)[0]] = done.filesIn(j.folder), j
	}
	return jobs
}

func (t *tree) filesIn(folder string) map[string]string {
	return (&tree{testenv.Repo{T: t.tb, Dir: t.Path(folder)}, t.tb}).files()
}

// inspect wants every file whole, and returns how many are still old and how many do not belong.
func (j *job) inspect(project *tree) (old, strays int) {
	project.tb.Helper()
	now := project.filesIn(j.folder)
	for name, before := range j.before {
		if now[name] == before {
			old++
		} else if now[name] != j.after[name] {
			project.tb.Errorf("%s is neither old nor new: %.100q", name, now[name])
		}
	}
	return old, len(now) - len(j.before)
}

func (j *job) complete(project *tree) {
	project.tb.Helper()
	got := project.finish(project.release(j.line))
	if old, strays := j.inspect(project); got.Code > 1 || old > 0 || strays > 0 {
		project.tb.Errorf("the second run left %d old and %d other files, with exit code %d\n%s", old, strays, got.Code, got.Stderr)
	}
}

func (j *job) reset(project *tree) {
	for name, text := range j.before {
		project.Write(path.Join(j.folder, name), text)
	}
}

// interrupt sends a signal as soon as the first file is new, and tries again if the run was too quick for that.
func (j *job) interrupt(project *tree, signal syscall.Signal) (status syscall.WaitStatus, strays int) {
	for range 50 {
		j.reset(project)
		cmd := project.release(j.line)
		must(project.tb, cmd.Start())
		for deadline := time.Now().Add(time.Minute); project.Read(path.Join(j.folder, j.first)) == j.before[j.first] && time.Now().Before(deadline); {
			time.Sleep(100 * time.Microsecond)
		}
		must(project.tb, cmd.Process.Signal(signal))
		_ = cmd.Wait() // the status says it all
		if old, strays := j.inspect(project); old > 0 {
			return cmd.ProcessState.Sys().(syscall.WaitStatus), strays
		}
	}
	project.tb.Fatalf("%v never stopped the run", signal)
	return 0, 0
}

// asUser drops root, whom no permission stops.
func (t *tree) asUser(cmd *exec.Cmd) *exec.Cmd {
	const nobody = 65534
	if os.Geteuid() == 0 {
		must(t.tb, filepath.WalkDir(filepath.Dir(t.Dir), func(name string, _ fs.DirEntry, _ error) error { return os.Lchown(name, nobody, nobody) }))
		must(t.tb, os.Chmod(filepath.Dir(filepath.Dir(t.Dir)), 0o755))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func TestRunsThatAreCutShort(t *testing.T) {
	t.Parallel()
	for name, j := range newJobs(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project := copyOf(t, j.start)
			for _, each := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
				if signal.Ignored(each) { // as in a background job; the command would inherit that
					signal.Notify(make(chan os.Signal, 1), each)
				}
				if status, strays := j.interrupt(project, each); strays > 0 || status.Signal() != each && status.ExitStatus() != 130 {
					t.Errorf("%v left %d temporary files, with status %#x", each, strays, status)
				}
			}
			j.interrupt(project, syscall.SIGKILL)
			project.Write(j.folder+"/.proofmark-LEFTBEHIND.tmp", "half a fi")
			j.complete(project)

			refused := func(cause string, cmd *exec.Cmd) {
				t.Helper()
				project.expect(cmd, 4, j.first+": was not written: "+cause)
				if old, strays := j.inspect(project); old != len(j.before) || strays > 0 {
					t.Errorf("%s: %d files are old, and %d do not belong", cause, old, strays)
				}
			}
			j.reset(project)
			refused("file too large", under("ulimit -f 1", project.release(j.line))) // as on a full disk, each write fails partway
			must(t, os.Chmod(project.Path(j.folder), 0o555))
			refused("its folder takes no new file: permission denied", project.asUser(project.release(j.line)))
			must(t, os.Chmod(project.Path(j.folder), 0o755))
			j.complete(project)
		})
	}
}

func TestFixingIntoAClosedPipe(t *testing.T) {
	t.Parallel()
	project := newTree(t)
	for i := range 100 {
		project.Write(fmt.Sprintf("many/%04d.md", i), strings.Repeat("Set max_retry_count first.[^x]\n\n", 50))
	}
	reader, writer, err := os.Pipe()
	must(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	cmd := project.release("check --fix many")
	cmd.Stdout = writer
	_ = cmd.Run() // the state says it all
	if files := len(project.filesIn("many")); cmd.ProcessState.ExitCode() != 4 || files != 100 {
		t.Errorf("%v, with %d files", cmd.ProcessState, files)
	}
}

func TestEveryWriterOnAFullDisk(t *testing.T) {
	t.Parallel()
	sample := newSample(t)
	sample.replace(blendRule, "active", "proposed")
	sample.replace(chargeSidecar, "LOAN-FINE", "OLD-NAME")
	before := sample.files()
	for _, line := range []string{
		"check --write-baseline", "pr audit --fix PR_BODY.md", runSection, runIngest, runPropose, "rules promote TEAM_VAGUE_BLEND",
		runRender + " --output event.json", runReview, runPack,
	} {
		sample.expect(under("ulimit -f 0", sample.release(line)), 4, "was not written: file too large")
		if diff := cmp.Diff(before, sample.files()); diff != "" {
			t.Fatalf("%s:\n%s", line, diff)
		}
	}
}

func TestAFileThatChangesDuringTheRunIsKept(t *testing.T) {
	t.Parallel()
	git := testenv.Need(t, "git")
	for _, c := range []struct {
		line, name string
		absent     bool
	}{
		{"check --fix notes", menuDoc, false},
		{"pr audit --fix PR_BODY.md", "PR_BODY.md", false},
		{"check --write-baseline notes", baselineFile, false},
		{"check --write-baseline notes", baselineFile, true},
		{"pr pull 7", "PR_BODY_7.md", false},
	} {
		sample := newSample(t)
		testenv.NewRepo(t, sample.Dir).Commit("start")
		sample.Git("remote", "add", "origin", "https://example.com/acme/cafe.git")
		if c.absent {
			must(t, os.Remove(sample.Path(c.name)))
		}
		// Each of these commands runs git after it has read the file, and this git saves another text first.
		sample.Write("bin/git", "#!/bin/sh\necho theirs >\"$SAVED\"\nexec \"$REAL_GIT\" \"$@\"\n")
		sample.Write("bin/gh", "#!/bin/sh\necho '{\"body\":\"ours\"}'\n")
		must(t, errors.Join(os.Chmod(sample.Path("bin/git"), 0o755), os.Chmod(sample.Path("bin/gh"), 0o755)))
		cmd := sample.release(c.line)
		cmd.Env = append(cmd.Env, "PATH="+sample.Path("bin"), "REAL_GIT="+git, "SAVED="+sample.Path(c.name))
		sample.expect(cmd, 4, c.name, "was left as it is")
		if sample.Read(c.name) != "theirs\n" {
			t.Errorf("%s overwrote %s", c.line, c.name)
		}
	}
}

func TestRepliesThatComeInTogetherAreAllKept(t *testing.T) {
	t.Parallel()
	const reviewers = 12
	sample := newSample(t)
	var all sync.WaitGroup
	for i := range reviewers {
		reply := fmt.Sprintf("packet/%d.json", i)
		sample.Write(reply, strings.Replace(sample.Read("packet/reply.json"), "second", fmt.Sprint("reviewer-", i), 1))
		cmd := sample.release("packet ingest " + reply)
		all.Go(func() { sample.expect(cmd, 0) })
	}
	all.Wait()
	for _, name := range []string{menuReview, chargeSemantic} {
		if kept := strings.Count(sample.Read(name), "reviewer-"); kept != reviewers {
			t.Errorf("%s has the findings of %d reviewers", name, kept)
		}
	}
}
