// Command table runs the benchmarks and prints their results as Markdown. Its
// arguments go to `go test`, after the defaults: -bench Build runs only those.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

func main() {
	var results bytes.Buffer
	// The benchmarks on a cluster cannot be repeated, and skip unless run once.
	err := errors.Join(run(&results, "1s", "..."), run(&results, "1x", "test/e2e/..."))
	fmt.Print(markdown(parse(results.String())))
	if err != nil {
		fmt.Fprintln(os.Stderr, "table:", err)
		os.Exit(1)
	}
}

// run takes one package at a time, so that benchmarks do not compete for cores.
func run(results io.Writer, benchtime, packages string) error {
	args := []string{"test", "-p", "1", "-run", "^$", "-bench", ".", "-benchtime", benchtime, "-timeout", "0", "wrought.dev/wrought/" + packages}
	cmd := exec.Command("go", append(args, os.Args[1:]...)...)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(results, os.Stderr), os.Stderr
	return cmd.Run()
}
