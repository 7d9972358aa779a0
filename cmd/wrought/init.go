package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/scaffold"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Start a fleet's repository, or refresh its module after an upgrade",
		Long: `Start a fleet's repository: an example in fleet/, a GitHub workflow that checks pull
requests, and in module/ what Timoni, cue and an editor need.

Run again, it refreshes module/ and changes nothing else.`,
		Example: `  wrought init metal
  wrought init .`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("init takes one argument, the directory: %s", cmd.UseLine())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return scaffold.Init(args[0], func(format string, args ...any) { cmd.PrintErrf(format+"\n", args...) })
		},
	}
}
