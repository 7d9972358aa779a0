package main

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"wrought.dev/wrought/internal/controller"
)

func newControllerCommand() *cobra.Command {
	var (
		cluster clusterFlags
		options controller.Options
	)
	cmd := &cobra.Command{
		Use:   "controller",
		Short: "Keep Tinkerbell's objects for each Hardware, and report their state in its status",
		Long: `Keep Tinkerbell's objects for each Hardware, and report their state in its status.
It serves all namespaces, or the one that -n names.`,
		Example: `  wrought controller
  wrought controller --leader-elect --metrics-bind-address :8080 --health-probe-bind-address :8081`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, namespace, err := cluster.load()
			if err != nil {
				return err
			}
			options.Namespace, options.LeaseNamespace = cluster.overrides.Context.Namespace, namespace
			options.Log = slog.NewJSONHandler(cmd.ErrOrStderr(), nil)
			go controllerGarbage.Keep(cmd.Context())
			return controller.Run(cmd.Context(), config, options)
		},
	}
	cluster.addTo(cmd)
	cmd.Flags().BoolVar(&options.LeaderElect, "leader-elect", false, "work only while holding the Lease wrought-controller, so that replicas can stand by")
	cmd.Flags().StringVar(&options.MetricsAddress, "metrics-bind-address", "0", "where to serve /metrics, or 0 for nowhere")
	cmd.Flags().StringVar(&options.ProbeAddress, "health-probe-bind-address", "0", "where to serve /healthz and /readyz, or 0 for nowhere")
	cmd.Flags().DurationVar(&options.Resync, "resync-period", time.Hour, "how often to check every machine although nothing has changed")
	cmd.AddCommand(newDetachCommand())
	return cmd
}

func newDetachCommand() *cobra.Command {
	var cluster clusterFlags
	cmd := &cobra.Command{
		Use:   "detach",
		Short: "Cut Tinkerbell's objects loose from a stopped controller, so that they outlive it",
		Long: `Cut Tinkerbell's objects loose from a stopped controller, so that they outlive it.
It acts on all namespaces, or the one that -n names.`,
		Example: `  kubectl -n metal scale deployment wrought-controller --replicas 0
  wrought controller detach`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			client, _, err := cluster.connect()
			if err != nil {
				return err
			}
			count, err := controller.Detach(cmd.Context(), client, cluster.overrides.Context.Namespace)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.ErrOrStderr(), "%d objects detached\n", count)
			return err
		},
	}
	cluster.addTo(cmd)
	return cmd
}
