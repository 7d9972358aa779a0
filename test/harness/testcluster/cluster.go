// Package testcluster starts a real Kubernetes API server on 127.0.0.1 for the
// length of a test.
//
// [Start] needs nothing but Go. It runs etcd and apiextensions-apiserver in
// process, which serve CRDs and custom resources exactly as a cluster does, but
// no built-in type such as Namespace, Secret or Lease. [StartFull] runs the
// kube-apiserver found in $KUBEBUILDER_ASSETS.
//
// Only tests may import this package: it links etcd.
package testcluster

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"wrought.dev/wrought/test/harness/testtool"
)

const assetsVariable = "KUBEBUILDER_ASSETS"

// Cluster is a running API server. It stops when its test ends.
type Cluster struct {
	// Config connects as an administrator, with no client-side rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a file with the same access, for subprocesses.
	Kubeconfig string
	// Full reports whether built-in types are served too.
	Full bool
	// Policies reports whether it was started with ServePolicies.
	Policies bool

	restart func()
}

// Restart stops the API server and starts it again, at the same address and on
// the same data. Call it from the test's own goroutine.
func (c *Cluster) Restart() {
	c.restart()
}

// Start starts a full kube-apiserver when KUBEBUILDER_ASSETS is set, and the
// in-process server otherwise.
func Start(tb testing.TB) *Cluster {
	tb.Helper()
	testtool.Slow(tb)
	if os.Getenv(assetsVariable) != "" {
		return StartFull(tb)
	}
	silenceLogs()
	config, restart := startInProcess(tb)
	return newCluster(tb, config, restart, false)
}

// StartFull starts a full kube-apiserver with the given extra flags, each in
// the form --name=value. It skips the test when KUBEBUILDER_ASSETS is not set.
func StartFull(tb testing.TB, extraFlags ...string) *Cluster {
	tb.Helper()
	NeedFull(tb)
	silenceLogs()
	config, restart := startEnvtest(tb, extraFlags)
	cluster := newCluster(tb, config, restart, true)
	cluster.Policies = slices.Contains(extraFlags, ServePolicies[0])
	return cluster
}

// NeedFull skips the test unless [Start] gives a full kube-apiserver.
func NeedFull(tb testing.TB) {
	tb.Helper()
	testtool.Slow(tb)
	if os.Getenv(assetsVariable) == "" {
		tb.Skipf("needs a full API server: set %s to a directory that holds kube-apiserver", assetsVariable)
	}
}

var silenceLogs = sync.OnceFunc(func() {
	klog.SetLogger(logr.Discard())
	ctrllog.SetLogger(logr.Discard())
})

func newCluster(tb testing.TB, config *rest.Config, restart func(), full bool) *Cluster {
	tb.Helper()
	config.QPS = -1
	return &Cluster{Config: config, Kubeconfig: writeKubeconfig(tb, config), Full: full, restart: restart}
}

func writeKubeconfig(tb testing.TB, config *rest.Config) string {
	tb.Helper()
	const name = "test"
	path := filepath.Join(tb.TempDir(), "kubeconfig")
	err := clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{name: {
			Server:                   config.Host,
			CertificateAuthorityData: config.CAData,
		}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{name: {
			Token:                 config.BearerToken,
			ClientCertificateData: config.CertData,
			ClientKeyData:         config.KeyData,
		}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
	if err != nil {
		tb.Fatalf("writing the kubeconfig: %v", err)
	}
	return path
}
