// Command release builds what a release consists of. scripts/release runs it in the checkout's top folder.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/version"
)

// vscodeTargets gives VS Code's name for each platform.
var vscodeTargets = map[string]string{
	"darwin/amd64": "darwin-x64", "darwin/arm64": "darwin-arm64",
	"linux/amd64": "linux-x64", "linux/arm64": "linux-arm64",
	"windows/amd64": "win32-x64", "windows/arm64": "win32-arm64",
}

func main() {
	out := flag.String("out", "dist", "the `folder` to write to")
	noVSIX := flag.Bool("no-vsix", false, "skip the VS Code extension, which needs Node.js")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: scripts/release [-no-vsix] [-out FOLDER] [OS/ARCH...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := release(*out, flag.Args(), !*noVSIX); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out string, platforms []string, withVSIX bool) error {
	all := slices.Sorted(maps.Keys(vscodeTargets))
	for _, platform := range platforms {
		if !slices.Contains(all, platform) {
			return fmt.Errorf("unknown platform %q; the platforms are %s", platform, strings.Join(all, ", "))
		}
	}
	if _, err := os.Stat("node_modules/@vscode/vsce"); withVSIX && err != nil {
		return errors.New("the .vsix files need their tools; run npm ci, or give -no-vsix")
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	// Files get their final place only when all are whole.
	stage, err := os.MkdirTemp(out, ".stage-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	var names []string
	for _, platform := range all {
		if len(platforms) > 0 && !slices.Contains(platforms, platform) {
			continue
		}
		built, err := build(stage, platform, withVSIX)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		names = append(names, built...)
	}
	if err := writeChecksums(stage, names); err != nil {
		return err
	}
	for _, name := range append(names, checksums) {
		if err := os.Rename(filepath.Join(stage, name), filepath.Join(out, name)); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
	}
	return nil
}

// build writes one platform's files in dir, and returns their names.
func build(dir, platform string, withVSIX bool) ([]string, error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	binary, extension, pack := filepath.Join(dir, "proofmark"), ".tar.gz", tarGz
	if goos == "windows" {
		binary, extension, pack = binary+".exe", ".zip", zipped
	}
	// Nothing of the builder's paths, flags or processor may show in the binary.
	err := run([]string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0", "GOFLAGS=-trimpath", "GOAMD64=v1", "GOARM64=v8.0"},
		"go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/proofmark")
	if err != nil {
		return nil, err
	}
	files, err := contents(binary)
	if err != nil {
		return nil, err
	}
	data, err := pack(files)
	if err != nil {
		return nil, err
	}
	archive := fmt.Sprintf("proofmark_%s_%s_%s%s", version.Number, goos, goarch, extension)
	if err := os.WriteFile(filepath.Join(dir, archive), data, 0o644); err != nil || !withVSIX {
		return []string{archive}, err
	}
	target := vscodeTargets[platform]
	vsix := fmt.Sprintf("proofmark-%s-%s.vsix", version.Number, target)
	return []string{archive, vsix}, run([]string{fmt.Sprint("SOURCE_DATE_EPOCH=", modified.Unix()), "TZ=UTC"},
		"node", "editors/vscode/pack.mjs", binary, target, filepath.Join(dir, vsix))
}

func run(env []string, program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), env...)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

const checksums = "SHA256SUMS"

func writeChecksums(dir string, names []string) error {
	var list []byte
	for _, name := range slices.Sorted(slices.Values(names)) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(dir, checksums), list, 0o644)
}
