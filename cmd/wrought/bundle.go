package main

import (
	"errors"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/jsonout"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/bundle"
)

func newBundleCommand() *cobra.Command {
	var (
		source   valuesFlag
		instance fleet.Instance
		module   bundle.Module
	)
	cmd := &cobra.Command{
		Use:   "bundle NAME -f PATH... --module URL",
		Short: "Check a fleet and split it into a Timoni bundle, an instance to a rack",
		Example: `  wrought bundle dc1 -f fleet/ -n metal --module oci://registry.example.com/wrought > bundle.cue
  timoni bundle apply -f bundle.cue`,
		Args:              oneName,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			instance.Name = args[0]
			if err := errors.Join(instance.Validate(), module.Validate()); err != nil {
				return err
			}
			values, err := source.read(cmd)
			if err != nil {
				return err
			}
			if err := fleet.Vet(cmd.Context(), values); err != nil {
				return err
			}
			valid, err := values.Validate(cmd.Context())
			if err != nil {
				return err
			}
			instances, err := bundle.Split(instance.Name, valid)
			if err != nil {
				return err
			}
			return jsonout.Write(cmd.OutOrStdout(), bundle.NewFile(instances, instance.Namespace, module))
		},
	}
	source.addTo(cmd)
	addNamespaceFlag(cmd, &instance.Namespace)
	cmd.Flags().StringVar(&module.URL, "module", "", "where Timoni finds Wrought's module: oci://... or file://...")
	cmd.Flags().StringVar(&module.Version, "module-version", "", "the module's version in the registry (default latest)")
	cobra.CheckErr(cmd.MarkFlagRequired("module"))
	return cmd
}
