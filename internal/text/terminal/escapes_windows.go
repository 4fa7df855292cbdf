package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes is needed because the classic console prints colour codes as text until told otherwise.
func enableEscapes(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
