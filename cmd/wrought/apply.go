package main

import (
	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cluster/apply"
	"wrought.dev/wrought/internal/cluster/plan"
)

func newApplyCommand() *cobra.Command {
	flags := planFlags{options: plan.Options{Applying: true}}
	cmd := &cobra.Command{
		Use:   "apply NAME -f PATH...",
		Short: "Plan a fleet, and send the cluster what differs",
		Example: `  wrought apply dc1 -f fleet/ -n metal
  wrought apply dc1 -f fleet/ -n metal --prune`,
		Args:              oneName,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			client, made, err := flags.makeAndShow(cmd, args[0])
			if err != nil {
				return err
			}
			return apply.Run(cmd.Context(), client, made, cmd.ErrOrStderr())
		},
	}
	flags.addTo(cmd)
	return cmd
}
