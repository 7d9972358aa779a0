package real

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "wrought.dev/wrought/test/harness/testrig"
)

// process is a server that runs in the background.
type process struct {
	name, log string
	exited    chan struct{}
}

// startProcess starts a server that runs until owner ends, and waits until the
// URL ready answers. It has only the given environment, from which the real
// programs would take settings.
func startProcess(t, owner *testing.T, ready string, env []string, program string, args ...string) *process {
	t.Helper()
	p := &process{filepath.Base(program), filepath.Join(owner.TempDir(), "log"), make(chan struct{})}
	log, err := os.Create(p.log)
	must(t, err)
	defer log.Close()
	cmd := exec.CommandContext(owner.Context(), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append([]string{"PATH="}, env...), log, log
	must(t, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	owner.Cleanup(func() { <-p.exited })
	Eventually(t, "the status of "+ready, func() int {
		p.mustRun(t)
		return get(t, nil, ready).Status
	}, http.StatusOK)
	return p
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) mustRun(t *testing.T) {
	t.Helper()
	if !p.running() {
		t.Fatalf("%s has crashed:\n%s", p.name, p.lastWords())
	}
}

// lastWords are the start of a panic, or else the end of the log.
func (p *process) lastWords() string {
	const length = 1500
	logged, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	if _, trace, panicked := strings.Cut(string(logged), "\npanic: "); panicked {
		return "panic: " + trace[:min(len(trace), length)]
	}
	return string(logged[max(0, len(logged)-length):])
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
