package main

import (
	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/manifest"
)

func newBuildCommand() *cobra.Command {
	var (
		source   valuesFlag
		instance fleet.Instance
		output   string
	)
	cmd := &cobra.Command{
		Use:   "build NAME -f PATH...",
		Short: "Check a fleet and print its objects, as timoni build does",
		Example: `  wrought build dc1 -f fleet.yaml -n metal
  wrought build dc1 -f fleet/ -f staging.yaml -o json`,
		Args:              oneName,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			instance.Name = args[0]
			format := manifest.Formats[output]
			values, err := source.read(cmd)
			if err != nil {
				return err
			}
			objects, err := fleet.Render(cmd.Context(), values, instance, format.Encode)
			if err != nil {
				return err
			}
			return format.Write(cmd.OutOrStdout(), objects)
		},
	}
	source.addTo(cmd)
	addNamespaceFlag(cmd, &instance.Namespace)
	addOutputFlag(cmd, &output, "yaml", "json")
	cmd.Flags().StringVar(&instance.KubeVersion, "kube-version", fleet.OfflineKubeVersion, "the version of the cluster to render for")
	cmd.Flags().BoolVar(&instance.Bundle, "bundle", false, "print the objects of the bundle that wrought bundle writes")
	return cmd
}
