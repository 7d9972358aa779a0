package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/jsonout"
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
			read, err := source.read(cmd)
			if err != nil {
				return err
			}
			// Vetting removes the machines that it cannot make sense of.
			machines := read.MachineCount()
			err = fleet.Vet(cmd.Context(), read)
			findings, found := errors.AsType[finding.List](err)
			if err != nil && !found {
				return err
			}
			if output == "json" {
				// No findings are an empty array, not null.
				if err := jsonout.Write(cmd.OutOrStdout(), append(finding.List{}, findings...)); err != nil {
					return err
				}
			} else if found {
				fmt.Fprintln(cmd.ErrOrStderr(), findings)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "checked %s in %s: %s\n",
				counted(machines, "machine"), counted(read.FileCount(), "file"), counted(len(findings), "mistake"))
			if found {
				return exitStatus(1)
			}
			return nil
		},
	}
	source.addTo(cmd)
	addOutputFlag(cmd, &output, "text", "json")
	return cmd
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
