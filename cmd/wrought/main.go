// Command wrought checks, renders and applies a bare-metal fleet.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/version"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/parallel"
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

	err := execute(ctx, newRootCommand())
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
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

// windsDown are the commands that write to a cluster, and so stop by themselves.
var windsDown = []string{"apply", "controller", "detach"}

// execute leaves any other command behind when ctx ends, whatever it is doing.
func execute(ctx context.Context, root *cobra.Command) error {
	if cmd, _, err := root.Find(os.Args[1:]); err == nil && slices.Contains(windsDown, cmd.Name()) {
		return root.ExecuteContext(ctx)
	}
	_, err := parallel.OrAbandon(ctx, func() (*cobra.Command, error) { return root.ExecuteContextC(ctx) })
	return err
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
	// Each group lists its commands in the order of the work.
	cobra.EnableCommandSorting = false
	addGroup(root, "Write a fleet:", newInitCommand(), newImportCommand(), newAddCommand())
	addGroup(root, "Check and see it, without a cluster:", newVetCommand(), newGetCommand(), newShowCommand(), newDiffCommand(), newBuildCommand(), newBundleCommand())
	addGroup(root, "Roll it out:", newPlanCommand(), newApplyCommand(), newStatusCommand(), newControllerCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
