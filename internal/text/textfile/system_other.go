//go:build !unix

package textfile

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where a new file inherits its access from the folder.
func copyOwner(*os.File, fs.FileInfo) {}

// lock has nothing to do where a file that another run has open cannot be replaced.
func lock(string) (unlock func()) { return func() {} }
