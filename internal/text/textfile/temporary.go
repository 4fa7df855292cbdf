package textfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

// writing is held, shared, for as long as a temporary file exists.
var writing sync.RWMutex

// Halt waits for the writes under way, and blocks all later ones. The process can then end without
// leaving a temporary file.
func Halt() { writing.Lock() }

// tidied holds, for each folder that was written in, a function that removes its leftovers once.
var tidied sync.Map

func createTemporary(folder string) (*os.File, error) {
	tidy, _ := tidied.LoadOrStore(folder, sync.OnceFunc(func() { removeLeftovers(folder) }))
	tidy.(func())()
	return os.OpenFile(filepath.Join(folder, ".proofmark-"+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// removeLeftovers removes the temporary files of killed runs. Across machines it cannot tell them from
// those of live runs, but a live run that loses its file writes it again.
func removeLeftovers(folder string) {
	handle, err := os.Open(folder)
	if err != nil {
		return
	}
	defer handle.Close()
	names, _ := handle.Readdirnames(0) // an error only leaves harmless files behind
	for _, name := range names {
		if temporaryName().MatchString(name) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}

var temporaryName = lazy.Regexp(`^\.proofmark-[A-Z2-7]{10}\.tmp$`)
