package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"wrought.dev/wrought/test/harness/testtool"
)

func TestTheFirstInterruptEndsACommandThatWaitsForStdin(t *testing.T) {
	for _, line := range []string{"vet -f -", "build dc1 -f -", "apply dc1 -f -", "import -"} {
		// TestMain has put this program on PATH.
		cmd := testtool.Command(t, "wrought", strings.Fields(line)...)
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		stdin, err := cmd.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// No pipe holds this much, so the command is reading when the write returns.
		if _, err := stdin.Write(bytes.Repeat([]byte("#\n"), 1<<20)); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		patience := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		err = cmd.Wait()
		patience.Stop()
		if cmd.ProcessState.ExitCode() != 1 || stderr.String() != "wrought: interrupted\n" {
			t.Errorf("%s: %v: %s", line, err, &stderr)
		}
	}
}
