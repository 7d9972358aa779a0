package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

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
  wrought vet -f fleet/ -o json
  wrought vet -f fleet/ -o github`,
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
			if err := showFindings(cmd, output, findings, read.Notes); err != nil {
				return err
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
	addOutputFlag(cmd, &output, "text", "json", "github")
	return cmd
}

func showFindings(cmd *cobra.Command, output string, findings, notes finding.List) error {
	switch {
	case output == "json":
		// No findings are an empty array, not null.
		return jsonout.Write(cmd.OutOrStdout(), append(finding.List{}, findings...))
	case output == "github":
		return slices.Concat(findings, notes).WriteGitHub(cmd.OutOrStdout(), os.Getenv("GITHUB_WORKSPACE"))
	case len(findings) > 0:
		fmt.Fprintln(cmd.ErrOrStderr(), findings)
	}
	return nil
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
