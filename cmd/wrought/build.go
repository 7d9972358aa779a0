package main

import (
	"errors"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/version"

	"wrought.dev/wrought/internal/cli/manifest"
	"wrought.dev/wrought/internal/fleet"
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
			objects, err := fleet.Encode(cmd.Context(), values, instance, format)
			if err != nil {
				return err
			}
			return format.Write(cmd.OutOrStdout(), objects)
		},
	}
	source.addTo(cmd)
	addNamespaceFlag(cmd, &instance.Namespace)
	addOutputFlag(cmd, &output, "yaml", "json")
	instance.KubeVersion = fleet.OfflineKubeVersion
	cmd.Flags().Var((*kubeVersion)(&instance.KubeVersion), "kube-version", "the version of the cluster to render for")
	cmd.Flags().BoolVar(&instance.Bundle, "bundle", false, "print the objects of the bundle that wrought bundle writes")
	return cmd
}

// kubeVersion is a flag that takes a version of Kubernetes.
type kubeVersion string

func (v *kubeVersion) String() string { return string(*v) }
func (v *kubeVersion) Type() string   { return "version" }

func (v *kubeVersion) Set(typed string) error {
	parsed, err := version.ParseGeneric(typed)
	if err != nil || parsed.Major() != 1 {
		return errors.New("not a version of Kubernetes, such as 1.36 or v1.36.3")
	}
	*v = kubeVersion(parsed.String())
	return nil
}
