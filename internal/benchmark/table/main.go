// Command table runs the benchmarks and prints their results as Markdown. Its
// arguments go to `go test`, after the defaults: -bench Build runs only those.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
)

func main() {
	var results bytes.Buffer
	// One package at a time, so that benchmarks do not compete for cores.
	args := []string{"test", "-p", "1", "-run", "^$", "-bench", ".", "-benchtime", "1s", "-timeout", "0", "wrought.dev/wrought/..."}
	cmd := exec.Command("go", append(args, os.Args[1:]...)...)
	cmd.Stdout, cmd.Stderr = io.MultiWriter(&results, os.Stderr), os.Stderr
	err := cmd.Run()
	fmt.Print(markdown(parse(results.String())))
	if err != nil {
		fmt.Fprintln(os.Stderr, "table:", err)
		os.Exit(1)
	}
}
