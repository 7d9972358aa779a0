package main

import (
	"errors"
	"fmt"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"wrought.dev/wrought/internal/cli/version"
	"wrought.dev/wrought/internal/cluster/kube"
)

// clusterFlags are kubectl's flags, -n among them.
type clusterFlags struct {
	rules     *clientcmd.ClientConfigLoadingRules
	overrides clientcmd.ConfigOverrides
}

func (f *clusterFlags) addTo(cmd *cobra.Command) {
	f.rules = clientcmd.NewDefaultClientConfigLoadingRules()
	cmd.Flags().StringVar(&f.rules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	clientcmd.BindOverrideFlags(&f.overrides, cmd.Flags(), names)
}

// load returns the connection, and the namespace of -n or else of the context.
func (f *clusterFlags) load() (*rest.Config, string, error) {
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(f.rules, &f.overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, "", errors.New("no cluster is configured: pass --kubeconfig or set KUBECONFIG")
	}
	if err != nil {
		return nil, "", fmt.Errorf("reading the kubeconfig: %w", err)
	}
	// client-go's own log lines only repeat the errors that it returns.
	klog.SetLogger(logr.Discard())
	config.UserAgent = "wrought/" + version.String()
	// The server's priority and fairness set the pace, with replies of 429.
	config.QPS = -1
	namespace, _, err := loader.Namespace()
	return config, namespace, err
}

// connect is load for a command that needs no more than a client.
func (f *clusterFlags) connect() (*kube.Client, string, error) {
	config, namespace, err := f.load()
	if err != nil {
		return nil, "", err
	}
	client, err := kube.New(config)
	return client, namespace, err
}
