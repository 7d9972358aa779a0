package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/values"
)

func newShowCommand() *cobra.Command {
	var source valuesFlag
	documents := map[string]func(context.Context, *values.Values, string) (string, error){
		"network-config": fleet.NetworkConfig,
		"user-data":      fleet.UserData,
	}
	cmd := &cobra.Command{
		Use:   "show network-config|user-data MACHINE -f PATH...",
		Short: "Print what a machine's installed OS is given",
		Example: `  wrought show network-config r01-n01 -f fleet/
  wrought show user-data r01-n01 -f fleet/`,
		ValidArgs: []string{"network-config", "user-data"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 || documents[args[0]] == nil {
				return fmt.Errorf("show takes a document and a machine's name: %s", cmd.UseLine())
			}
			read, err := source.read(cmd)
			if err != nil {
				return err
			}
			text, err := documents[args[0]](cmd.Context(), read, args[1])
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	source.addTo(cmd)
	return cmd
}
