package filecache

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestLoadsOncePerVersionOfAFile(t *testing.T) {
	var cache Cache
	var loads atomic.Int32
	path := filepath.Join(t.TempDir(), "file")
	load := func(path string) ([]byte, error) {
		loads.Add(1)
		return os.ReadFile(path)
	}
	expect := func(text string, count int32) {
		t.Helper()
		var readers sync.WaitGroup
		for range 8 {
			readers.Go(func() {
				if got, err := Load(&cache, path, load); string(got) != text || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, text)
				}
			})
		}
		readers.Wait()
		if loads.Load() != count || cache.Exists(path) != (text != "") || cache.Refresh() {
			t.Fatalf("with %q: %d loads, want %d; or Exists or Refresh is wrong", text, loads.Load(), count)
		}
	}
	changed := func(err error) {
		t.Helper()
		if err != nil || !cache.Refresh() {
			t.Fatalf("the change was not seen: %v", err)
		}
	}
	expect("", 0)
	changed(os.WriteFile(path, []byte("one"), 0o666))
	expect("one", 1)
	changed(os.WriteFile(path, []byte("longer"), 0o666))
	expect("longer", 2)
	cache.Clear()
	expect("longer", 3)
	changed(os.Remove(path))
	expect("", 3)
}

func TestNearestFollowsTheDisk(t *testing.T) {
	var cache Cache
	top := t.TempDir()
	middle := filepath.Join(top, "a")
	for _, want := range []string{"", top, middle} {
		if want != "" {
			if err := os.MkdirAll(filepath.Join(want, "proofmark-test-mark"), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		cache.Refresh()
		// The second time is from memory, and must still keep what it rests on from being swept.
		for range 2 {
			cache.Age()
			if got := cache.Nearest(filepath.Join(middle, "b"), "proofmark-test-mark"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			cache.Sweep()
		}
	}
}
