package tinkerbell

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testtool"
)

const byKubectl = `
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata: {name: n1, labels: {type: cp}, annotations: {example.com/owner: storage}}
spec:
  disks: [{device: /dev/sdb}, {device: /dev/sda}]
  interfaces:
    - dhcp: {mac: "02:00:00:00:00:09", lease_time: 600, ip: {address: 10.0.0.9, netmask: 255.255.255.0}}
      netboot: {allowPXE: true, allowWorkflow: true}
  metadata: {instance: {id: "02:00:00:00:00:09"}}
`

// The steps of the migration guide, on a machine in the middle of an install.
func TestMigration(t *testing.T) {
	cluster := withTinkerbell(t, testcluster.StartFull(t, testcluster.ServePolicies...))
	s := newSite(t, cluster, "default")
	s.in.Create(testcluster.Tinkerbell, "kubectl-client-side-apply", byKubectl)
	s.provision()

	wrought := testtool.Built(t, "wrought")
	values := testtool.WriteFile(t, "fleet.yaml", []byte(testtool.Run(t, wrought, "import", "--from-cluster", "--kubeconfig", cluster.Kubeconfig)))
	testtool.Run(t, wrought, "apply", "dc1", "-f", values, "--kubeconfig", cluster.Kubeconfig)
	s.requireProvisioned()
	s.require(map[string]string{
		"spec interfaces 0 netboot": "{allowPXE: true, allowWorkflow: true}", "spec interfaces 0 dhcp lease_time": "600",
		"spec disks": "[{device: /dev/sdb}, {device: /dev/sda}]", "metadata labels type": "cp", "metadata labels instance.timoni.sh/name": "dc1",
	})

	s.awaitPolicy()
	before := s.get()
	if result := s.timoni("apply", "dc1", testtool.Root(), "-f", values); result.Status != 0 {
		t.Fatal(result.Stderr)
	}
	s.requireProvisioned()
	if diff := cmp.Diff(before.Object["spec"], s.get().Object["spec"]); diff != "" {
		t.Errorf("Timoni changed the spec: %s", diff)
	}
}
