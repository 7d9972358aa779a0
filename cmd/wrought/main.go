// Command wrought checks, renders and applies a bare-metal fleet.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/version"
)

// exitStatus is the error of a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)

	err := newRootCommand().ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if findings, ok := errors.AsType[finding.List](err); ok {
		fmt.Fprintln(os.Stderr, findings)
		return 1
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "wrought:", err)
		return 1
	}
	return 0
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "wrought",
		Short: "Keep a bare-metal fleet in Git",
		Example: `  wrought vet -f fleet/
  wrought plan dc1 -f fleet/ -n metal
  wrought apply dc1 -f fleet/ -n metal`,
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		newBuildCommand(), newVetCommand(), newBundleCommand(), newImportCommand(),
		newPlanCommand(), newApplyCommand(), newStatusCommand(), newControllerCommand(),
	)
	return root
}
