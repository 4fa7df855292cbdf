//go:build unix

package textfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner matters when root, in a container, fixes a user's files. Others may not chown, and need not.
func copyOwner(to *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = to.Chown(int(stat.Uid), int(stat.Gid))
	}
}
