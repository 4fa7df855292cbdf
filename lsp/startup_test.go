package lsp

import (
	"fmt"
	"path/filepath"
	"testing"
)

// BenchmarkInitialize times a server from its launch to its answer, which the workspace's size must not slow.
func BenchmarkInitialize(b *testing.B) {
	for _, files := range []int{0, 10_000} {
		dir := b.TempDir()
		for i := range files {
			writeFile(b, filepath.Join(dir, fmt.Sprint(i/100), fmt.Sprint(i, ".md")), payNotes)
		}
		b.Run(fmt.Sprint("files=", files), func(b *testing.B) {
			launch(b) // builds the binary, untimed
			for b.Loop() {
				e := start(b, `{}`, inFolders(dir))
				b.StopTimer()
				e.input.Close()
				e.exitCode()
				b.StartTimer()
			}
		})
	}
}
