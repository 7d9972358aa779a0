package main

import (
	"io"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/jsonout"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/plan"
)

// changesStatus is the exit status of plan and diff, with --exit-code, when there are changes.
const changesStatus exitStatus = 2

func newPlanCommand() *cobra.Command {
	var (
		flags    planFlags
		exitCode bool
	)
	cmd := &cobra.Command{
		Use:   "plan NAME -f PATH...",
		Short: "Show what applying a fleet would create, change and leave behind",
		Example: `  wrought plan dc1 -f fleet/ -n metal
  wrought plan dc1 -f fleet/ -n metal --exit-code -o json`,
		Args:              oneName,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, made, err := flags.makeAndShow(cmd, args[0])
			if err != nil {
				return err
			}
			if err := made.Refusal(); err != nil || !exitCode || !made.HasChanges() {
				return err
			}
			return changesStatus
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit with status 2 if there are changes")
	return cmd
}

// planFlags are the flags that plan and apply share.
type planFlags struct {
	source  valuesFlag
	cluster clusterFlags
	options plan.Options
	bundle  bool
	output  string
}

func (f *planFlags) addTo(cmd *cobra.Command) {
	f.source.addTo(cmd)
	f.cluster.addTo(cmd)
	addOutputFlag(cmd, &f.output, "text", "json")
	cmd.Flags().BoolVar(&f.bundle, "bundle", false, "lay the fleet out as wrought bundle does (default: as it is in the cluster)")
	cmd.Flags().BoolVar(&f.options.Prune, "prune", false, "delete the fleet's objects that the values no longer have, but never a claimed machine")
	cmd.Flags().IntVar(&f.options.PruneLimit, "prune-limit", 5, "let --prune delete up to `N` machines")
	cmd.Flags().StringVarP(&f.options.Selector, "selector", "l", "", "limit the plan to the machines whose labels match; "+machine.NameLabel+" is a machine's name")
	cmd.Flags().BoolVar(&f.options.AllowTakeover, "allow-takeover", false, "take over objects that another instance, Helm, Flux or Argo CD owns")
	cmd.Flags().StringSliceVar(&f.options.AllowInUse, "allow-in-use", nil, "make guarded changes to these `MACHINES` although they are in use, or without = to any")
	cmd.Flags().Lookup("allow-in-use").NoOptDefVal = plan.AllMachines
}

func (f *planFlags) makeAndShow(cmd *cobra.Command, name string) (*kube.Client, *plan.Plan, error) {
	values, err := f.source.read(cmd)
	if err != nil {
		return nil, nil, err
	}
	client, namespace, err := f.cluster.connect()
	if err != nil {
		return nil, nil, err
	}
	f.options.Fleet = machine.Fleet{Namespace: namespace, Name: name}
	if cmd.Flags().Changed("bundle") {
		f.options.Bundle = &f.bundle
	}
	made, err := plan.Make(cmd.Context(), client, values, f.options)
	if err != nil {
		return nil, nil, err
	}
	return client, made, show(cmd, f.output, made.Report())
}

// show prints a report in the format that -o names.
func show(cmd *cobra.Command, output string, report interface{ WriteText(io.Writer) error }) error {
	if output == "text" {
		return report.WriteText(cmd.OutOrStdout())
	}
	return jsonout.Write(cmd.OutOrStdout(), report)
}
