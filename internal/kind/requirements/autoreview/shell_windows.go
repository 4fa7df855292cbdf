package autoreview

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand hands the line over as it was typed, since cmd.exe does not read Go's quoting.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}
