// Package testtool finds and runs the programs that tests and benchmarks use.
package testtool

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Root is the checkout, which is also the Timoni module.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Slow skips the test under -short.
func Slow(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("too slow for -short")
	}
}

// Corpus returns a path in the directory of public files, or skips the test.
func Corpus(tb testing.TB, path ...string) string {
	tb.Helper()
	return under(tb, "WROUGHT_CORPUS", "the directory of public files", path)
}

// Validators returns a path in the folder where Debian's netplan.io and cloud-init are
// unpacked, which may be /, or skips the test.
func Validators(tb testing.TB, path ...string) string {
	tb.Helper()
	return under(tb, "WROUGHT_VALIDATORS", "a folder with Debian's netplan.io and cloud-init", path)
}

func under(tb testing.TB, variable, what string, path []string) string {
	tb.Helper()
	Slow(tb)
	dir := os.Getenv(variable)
	if dir == "" {
		tb.Skipf("%s does not name %s", variable, what)
	}
	return filepath.Join(append([]string{dir}, path...)...)
}

// OnPath returns the path of a program that Go cannot build, or skips the test.
func OnPath(tb testing.TB, name string) string {
	tb.Helper()
	Slow(tb)
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("%s is not on PATH", name)
	}
	return path
}

// Built returns the path of a tool in go.mod: wrought, cuegen, cue, etcd or
// controller-gen. Go's cache keeps it, so each is linked once for all tests.
func Built(tb testing.TB, name string) string {
	tb.Helper()
	return strings.TrimSpace(Run(tb, "go", "-C", Root(), "tool", "-n", name))
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Try runs a program, which may fail. It finds no kubeconfig by itself.
func Try(tb testing.TB, program string, args ...string) Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := Command(tb, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run returns the standard output of a program that must succeed.
func Run(tb testing.TB, program string, args ...string) string {
	tb.Helper()
	result := Try(tb, program, args...)
	if result.Status != 0 {
		tb.Fatalf("%s %s: exit status %d\n%s", filepath.Base(program), strings.Join(args, " "), result.Status, result.Stderr)
	}
	return result.Stdout
}

// Command prepares a program to run with no kubeconfig or cache but those in its arguments.
func Command(tb testing.TB, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(tb.Context(), program, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+os.DevNull, "KUBECACHEDIR="+tb.TempDir(), "NO_COLOR=1")
	return cmd
}

// WriteFile writes a file in a new temporary directory, and returns its path.
func WriteFile(tb testing.TB, name string, content []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}
