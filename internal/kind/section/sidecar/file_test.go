package sidecar

import (
	"errors"
	"testing"

	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

func TestWhatWasSavedSinceOpeningStays(t *testing.T) {
	folder := testenv.Repo{T: t, Dir: t.TempDir()}
	folder.Write("old.json", "{}")
	for _, name := range []string{"old.json", "new.json"} {
		file, err := Open(folder.Path(name))
		if err != nil {
			t.Fatal(err)
		}
		folder.Write(name, "theirs")
		if err := file.Write([]byte("ours")); !errors.Is(err, textfile.ErrChanged) || folder.Read(name) != "theirs" {
			t.Errorf("%s holds %q, with the error %v", name, folder.Read(name), err)
		}
		if err := file.Write([]byte("theirs")); err != nil {
			t.Errorf("%s: the same result as another run's: %v", name, err)
		}
	}
}
