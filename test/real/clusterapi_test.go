package real

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/cert"

	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

var (
	clusterAPI     = schema.GroupVersion{Group: "cluster.x-k8s.io", Version: "v1beta2"}
	infrastructure = schema.GroupVersion{Group: "infrastructure.cluster.x-k8s.io", Version: "v1beta1"}

	clusters           = clusterAPI.WithResource("clusters")
	clusterMachines    = clusterAPI.WithResource("machines")
	tinkerbellClusters = infrastructure.WithResource("tinkerbellclusters")
	tinkerbellMachines = infrastructure.WithResource("tinkerbellmachines")
)

// standInCRD accepts any object of a kind.
func standInCRD(api schema.GroupVersion, kind string) []byte {
	return fmt.Appendf(nil, `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[4]s.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[4]s}
  versions:
    - name: %[2]s
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`, api.Group, api.Version, kind, strings.ToLower(kind)+"s")
}

// startProvider runs the provider without Cluster API's own controllers, whose
// part the tests play.
func (l *lab) startProvider(t *testing.T) {
	l.cluster.InstallCRDs(t, standInCRD(clusterAPI, "Cluster"), standInCRD(clusterAPI, "Machine"),
		standInCRD(infrastructure, "TinkerbellCluster"), standInCRD(infrastructure, "TinkerbellMachine"))

	// Nothing calls its webhooks, but it does not start without their certificate.
	temp := t.TempDir()
	dir := filepath.Join(temp, "k8s-webhook-server", "serving-certs")
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	must(t, err)
	must(t, os.MkdirAll(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "tls.crt"), certificate, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "tls.key"), key, 0o600))

	health := l.newAddress() + ":9440"
	env := []string{"KUBECONFIG=" + l.cluster.Kubeconfig, "TMPDIR=" + temp, "TINKERBELL_IP=" + l.core.address}
	l.provider = startProcess(t, t, "http://"+health+"/readyz", env, testtool.OnPath(t, "capt"), "--metrics-bind-addr=0", "--health-addr="+health)
}

// createCluster makes what the provider needs before it claims a machine.
func (f *fleet) createCluster() {
	f.t.Helper()
	f.Create(secrets, tester, fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: bootstrap}, stringData: {value: %q}}`, JoinSecret))
	f.Create(clusters, tester, fmt.Sprintf(`{apiVersion: %s, kind: Cluster, metadata: {name: c1}, spec: {infrastructureRef: {name: c1}}}`, clusterAPI))
	f.Create(tinkerbellClusters, tester, fmt.Sprintf(`
apiVersion: %s
kind: TinkerbellCluster
metadata: {name: c1, labels: {cluster.x-k8s.io/cluster-name: c1}}
spec: {controlPlaneEndpoint: {host: 198.18.0.2, port: 6443}, imageLookupFormat: example.com/os.gz}
`, infrastructure))
	f.await(tinkerbellClusters, "c1", true, "status", "ready")
}

// claim has the provider claim the machine whose label role is its own name. The
// claimant and its Workflow get that name too.
func (f *fleet) claim(machine string) {
	f.t.Helper()
	f.claimWith(machine, fmt.Sprintf("{hardwareAffinity: {required: [{labelSelector: {matchLabels: {role: %s}}}]}}", machine), machine)
}

// claimWith creates a claimant with a spec, to which the provider must give the machine.
func (f *fleet) claimWith(claimant, spec, machine string) {
	f.t.Helper()
	f.Create(clusterMachines, tester, fmt.Sprintf(`
apiVersion: %s
kind: Machine
metadata: {name: %s, labels: {cluster.x-k8s.io/cluster-name: c1}}
spec: {clusterName: c1, version: v1.34.0, bootstrap: {dataSecretName: bootstrap}}
`, clusterAPI, claimant))
	f.Create(tinkerbellMachines, tester, fmt.Sprintf(`
apiVersion: %s
kind: TinkerbellMachine
metadata:
  name: %s
  ownerReferences: [{apiVersion: %s, kind: Machine, name: %[2]s, uid: %[4]s}]
spec: %[5]s
`, infrastructure, claimant, clusterAPI, f.Get(clusterMachines, claimant).GetUID(), spec))
	f.await(Tinkerbell, machine, claimant, "metadata", "labels", OwnerName)
	f.await(Tinkerbell, machine, JoinSecret, "spec", "userData")
	// Without this finalizer, a deletion would release nothing.
	f.await(tinkerbellMachines, claimant, ClaimFinalizer, "metadata", "finalizers", 0)
}

// stockActions is the number of actions in the provider's own template.
const stockActions = 4

// finishInstall lets the provider's Workflow succeed from its first action on.
func (f *fleet) finishInstall(machine string, agent *agent, first action) {
	f.t.Helper()
	agent.finish(first, stockActions-1)
	f.await(Tinkerbell, machine, "true", "metadata", "annotations", Provisioned)
}

func (f *fleet) release(machine string) {
	f.t.Helper()
	f.Delete(tinkerbellMachines, machine)
	f.await(tinkerbellMachines, machine, nil, "kind")
}
