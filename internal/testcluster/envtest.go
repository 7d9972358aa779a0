package testcluster

import (
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func startEnvtest(tb testing.TB, extraFlags []string) *rest.Config {
	tb.Helper()
	env := &envtest.Environment{
		// Left nil, USE_EXISTING_CLUSTER would point the test at the user's own cluster.
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	flags := env.ControlPlane.GetAPIServer().Configure()
	flags.Set("advertise-address", loopback)
	flags.Set("endpoint-reconciler-type", "none")
	for _, flag := range extraFlags {
		name, value, hasValue := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		if hasValue {
			flags.Set(name, value)
		} else {
			flags.Enable(name)
		}
	}
	config, err := env.Start()
	if err != nil {
		tb.Fatalf("starting kube-apiserver from $%s: %v", assetsVariable, err)
	}
	tb.Cleanup(func() {
		if err := env.Stop(); err != nil {
			tb.Errorf("stopping kube-apiserver: %v", err)
		}
	})
	return config
}
