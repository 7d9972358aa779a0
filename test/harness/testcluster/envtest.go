package testcluster

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"wrought.dev/wrought/test/harness/testtool"
)

func startEnvtest(tb testing.TB, extraFlags []string) (config *rest.Config, restart func()) {
	tb.Helper()
	env := &envtest.Environment{
		// Left nil, USE_EXISTING_CLUSTER would point the test at the user's own cluster.
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: 2 * time.Minute,
		ControlPlaneStopTimeout:  time.Minute,
	}
	// An etcd from before 3.5 would keep the server from answering lists out of its cache.
	// A benchmark names one in envtest's own variable.
	env.ControlPlane.Etcd = &envtest.Etcd{}
	if os.Getenv("TEST_ASSET_ETCD") == "" {
		env.ControlPlane.Etcd.Path = testtool.Built(tb, "go.etcd.io/etcd/server/v3")
	}
	env.ControlPlane.Etcd.Configure().Disable("unsafe-no-fsync")
	server := env.ControlPlane.GetAPIServer()
	// Certificates in a directory of envtest's own would not outlast a restart.
	server.CertDir = tb.TempDir()
	flags := server.Configure()
	flags.Set("shutdown-watch-termination-grace-period", "1s")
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
	return config, func() {
		if err := errors.Join(server.Stop(), server.Start()); err != nil {
			tb.Fatalf("restarting kube-apiserver: %v", err)
		}
	}
}
