package main

import (
	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/cluster/status"
)

func newStatusCommand() *cobra.Command {
	var (
		cluster               clusterFlags
		query                 status.Query
		output                string
		allNamespaces, expand bool
	)
	cmd := &cobra.Command{
		Use:   "status [FLEET] [MACHINE...]",
		Short: "Show fleets as a tree of pools, machines, BMCs and claimants",
		Example: `  wrought status dc1 -n metal
  wrought status r07-n12 -n metal
  wrought status -A -l wrought.dev/rack=r07 --expand`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			go everydayGarbage.Keep(cmd.Context())
			client, namespace, err := cluster.connect()
			if err != nil {
				return err
			}
			if !allNamespaces {
				query.Namespace = namespace
			}
			query.Names = args
			tree, err := status.Read(cmd.Context(), client, query)
			if err != nil {
				return err
			}
			tree.Expand, tree.Width = tree.Expand || expand, term.Width(cmd.OutOrStdout())
			return show(cmd, output, tree)
		},
	}
	cluster.addTo(cmd)
	addOutputFlag(cmd, &output, "text", "json")
	cmd.Flags().StringVarP(&query.Selector, "selector", "l", "", "show only the machines whose labels match, as in kubectl")
	cmd.Flags().BoolVarP(&allNamespaces, "all-namespaces", "A", false, "show the fleets of all namespaces")
	cmd.Flags().BoolVar(&expand, "expand", false, "show every machine, and fold none")
	return cmd
}
