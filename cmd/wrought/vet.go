package main

import (
	"errors"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
)

func newVetCommand() *cobra.Command {
	var (
		source valuesFlag
		output string
	)
	cmd := &cobra.Command{
		Use:   "vet -f PATH...",
		Short: "Report every mistake in a fleet, at its file and line",
		Example: `  wrought vet -f fleet/
  wrought vet -f fleet/ -o json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			values, err := source.read(cmd)
			if err != nil {
				return err
			}
			err = fleet.Vet(cmd.Context(), values)
			findings, found := errors.AsType[finding.List](err)
			if output != "json" || err != nil && !found {
				return err
			}
			if err := findings.WriteJSON(cmd.OutOrStdout()); err != nil || !found {
				return err
			}
			return exitStatus(1)
		},
	}
	source.addTo(cmd)
	addOutputFlag(cmd, &output, "text", "json")
	return cmd
}
