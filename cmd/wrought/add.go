package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/internal/importer/add"
)

type addFlags struct {
	add.Options
	source     valuesFlag
	cluster    clusterFlags
	discovered bool
	columns    []string
}

func newAddCommand() *cobra.Command {
	var f addFlags
	cmd := &cobra.Command{
		Use:   "add SHEET | --discovered [NAME...] -f PATH...",
		Short: "Print values for new machines, from a vendor's sheet or Tinkerbell's discovery",
		Example: `  wrought add delivery.csv -f fleet/ --model r650 --pool workers --network nodes --bmc-network bmc > fleet/r07.yaml
  wrought add netbox.csv -f fleet/ --column Type=model --column 'PXE port=mac'
  wrought add --discovered -f fleet/ --pool workers --network nodes > fleet/found.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case !f.discovered && len(args) != 1:
				return errors.New("add takes one CSV file, - for stdin, or else --discovered")
			case f.discovered && len(f.columns) > 0:
				return errors.New("--column is for a sheet, not for --discovered")
			case slices.Contains(f.source.paths, values.Stdin):
				return errors.New("add takes its -f from files, not from stdin")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			existing, err := f.source.read(cmd)
			if err != nil {
				return err
			}
			delivery, err := f.read(cmd, args)
			if err != nil {
				return err
			}
			result, err := add.Add(cmd.Context(), existing, f.source.paths, delivery, f.Options)
			for _, note := range result.Notes {
				fmt.Fprintln(cmd.ErrOrStderr(), note)
			}
			if _, err := cmd.OutOrStdout().Write(result.File); err != nil {
				return err
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.discovered, "discovered", false, "read the Hardware that Tinkerbell's auto-discovery made: all of it, or the objects named")
	flags.StringArrayVar(&f.columns, "column", nil, "read a column as a field, given as `HEADING=FIELD`; with no FIELD, leave it out")
	flags.StringVar(&f.Model, "model", "", "the machines' model")
	flags.StringVar(&f.Pool, "pool", "", "the machines' pool")
	flags.StringVar(&f.Site, "site", "", "the machines' site")
	flags.StringVar(&f.Rack, "rack", "", "the machines' rack")
	flags.StringVar(&f.Name, "name", "", "name the machines by a `TEMPLATE` such as {site}-{rack}-u{unit:2} or worker-{n:3}")
	flags.StringSliceVar(&f.Networks, "network", nil, "give each machine an address in these networks, each as `NAME` or NAME=LINK")
	flags.StringVar(&f.BMCNetwork, "bmc-network", "", "give each BMC an address in the network `NAME`")
	flags.StringVar(&f.BootInterface, "boot-interface", "", "the `PORT` that boots: the pool's or the first by default")
	flags.StringVar(&f.InstallDisk, "install-disk", "", "the `DISK` that an install erases, by its name or its device")
	f.source.addTo(cmd)
	f.cluster.addTo(cmd)
	return cmd
}

func (f *addFlags) read(cmd *cobra.Command, args []string) (*add.Delivery, error) {
	if !f.discovered {
		return add.ReadSheet(args[0], cmd.InOrStdin(), f.columns)
	}
	client, namespace, err := f.cluster.connect()
	if err != nil {
		return nil, err
	}
	return add.ReadDiscovered(cmd.Context(), client, add.Search{Namespace: namespace, Only: cmd.Flags().Changed("namespace"), Names: args})
}
