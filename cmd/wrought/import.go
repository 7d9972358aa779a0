package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/importer"
	"wrought.dev/wrought/internal/importer/inventory"
	"wrought.dev/wrought/internal/importer/source"
	"wrought.dev/wrought/internal/tinkerbell/manifests"
)

type importFlags struct {
	cluster     clusterFlags
	fromCluster bool
	csv         source.CSVOptions
	secretsOut  string
}

func newImportCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE... | --from-cluster",
		Short: "Turn Tinkerbell's Hardware or EKS Anywhere's hardware.csv into fleet values",
		Example: `  wrought import hardware.yaml machines.yaml > fleet.yaml
  wrought import --from-cluster -n tinkerbell > fleet.yaml
  wrought import hardware.csv --eksa --secrets-out secrets.yaml > fleet.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if flags.fromCluster == (len(args) > 0) {
				return errors.New("import takes files, - for stdin, or else --from-cluster")
			}
			if flags.fromCluster && len(flags.csv.Keep) > 0 {
				return errors.New("--keep-column is for CSV files, not for --from-cluster")
			}
			return importer.CheckSecretsPath(flags.secretsOut, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			go importGarbage.Keep(cmd.Context())
			read, err := flags.read(cmd, args)
			if err != nil {
				return err
			}
			result, err := importer.Import(cmd.Context(), read, flags.cluster.overrides.Context.Namespace)
			if err != nil {
				return err
			}
			if err := result.SaveSecrets(flags.secretsOut); err != nil {
				return err
			}
			if err := result.WriteValues(cmd.OutOrStdout()); err != nil {
				return err
			}
			for _, note := range result.Notes {
				fmt.Fprintln(cmd.ErrOrStderr(), note)
			}
			if len(result.Findings) > 0 {
				return result.Findings
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&flags.fromCluster, "from-cluster", false, "read the Hardware and Rufio Machines of a namespace")
	cmd.Flags().BoolVar(&flags.csv.EKSA, "eksa", false, "give a CSV's machines all the fields that EKS Anywhere gives them")
	cmd.Flags().StringSliceVar(&flags.csv.Keep, "keep-column", nil, "keep a CSV's unknown columns with these `names` as annotations")
	cmd.Flags().StringVar(&flags.secretsOut, "secrets-out", "", "write the BMC credentials to this file, as Secrets, with mode 0600")
	flags.cluster.addTo(cmd)
	return cmd
}

func (f *importFlags) read(cmd *cobra.Command, files []string) (*inventory.Inventory, error) {
	if !f.fromCluster {
		return source.Files(files, cmd.InOrStdin(), f.csv)
	}
	config, namespace, err := f.cluster.load()
	if err != nil {
		return nil, err
	}
	client, err := kube.New(config)
	if err != nil {
		return nil, err
	}
	return manifests.Cluster(cmd.Context(), client, namespace)
}
