//go:build !unix

package textfile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing here, because a new file inherits its access rights from the folder.
func copyOwner(*os.File, fs.FileInfo) {}

// lock does nothing here, because a file that another run has open cannot be replaced.
func lock(string) (unlock func()) { return func() {} }
