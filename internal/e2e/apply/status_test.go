package apply

import (
	"encoding/json"
	"regexp"
	"testing"

	"wrought.dev/wrought/internal/statustree"
	. "wrought.dev/wrought/internal/testcluster"
	. "wrought.dev/wrought/internal/testrig"
)

const claimantCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tinkerbellmachines.infrastructure.cluster.x-k8s.io
  annotations: {api-approved.kubernetes.io: unapproved}
spec:
  group: infrastructure.cluster.x-k8s.io
  scope: Namespaced
  names: {kind: TinkerbellMachine, plural: tinkerbellmachines}
  versions: [{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`

// compact takes the ages and the padding out of a tree.
func compact(tree string) string {
	tree = regexp.MustCompile(`  +(\d+[sm])+\b`).ReplaceAllString(tree, "  AGE")
	return regexp.MustCompile(`([\w)])  +`).ReplaceAllString(tree, "$1 | ")
}

func TestStatus(t *testing.T) {
	cluster := startWithTinkerbell(t)
	cluster.InstallCRDs(t, []byte(claimantCRD))

	Run(t, cluster, "faults stand out", "tinkerbell", 30, func(t *testing.T, r *Rig) {
		r.Apply()
		r.SetStatus(BMC, "bmc-"+N(3), "rufio", `{conditions: [{type: Contactable, status: "False", message: "no route\n\e[2J"}]}`)
		r.SetStatus(BMC, "bmc-"+N(4), "rufio", `{powerState: "on", conditions: [{type: Contactable, status: "True"}]}`)
		r.SetStatus(Tinkerbell, N(4), "rufio", `{attributes: {outOfBand: {networkInterfaces: [{ports: [{mac: "02:00:00:00:FF:FF"}]}]}}}`)
		claimants := CRD
		claimants.Group, claimants.Version, claimants.Resource = "infrastructure.cluster.x-k8s.io", "v1beta1", "tinkerbellmachines"
		r.Create(claimants, "capi", `{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: TinkerbellMachine, metadata: {name: cp-1}, status: {ready: true}}`)
		r.Claim(N(4), "cp-1")
		r.FinishInstall(N(4))
		for _, i := range []int{5, 6} {
			r.Claim(N(i), "worker")
			r.Arm(N(i), true)
		}

		Equal(t, "the tree", compact(r.Expect(0, "status")), `NAME | PHASE | READY | REASON | AGE | MESSAGE
Fleet/metal/dc1 | Mixed | False | MachinesNotReady | AGE | 28 of 30 ready
└─Pool/workers | Mixed | False | MachinesNotReady | AGE | 28 of 30 ready
  ├─Machine/r0000-n03 | Available | False | BMCUnreachable | AGE | no route | [2J
  │ ├─TinkerbellHardware/r0000-n03 | NetbootOff | True | Synced | AGE
  │ └─BMC/bmc-r0000-n03 | Unknown | False | BMCUnreachable | AGE
  ├─Machine/r0000-n04 | Provisioned | False | AttributesDiffer | AGE | no port has the MAC 02:00:00:00:00:04
  │ ├─TinkerbellHardware/r0000-n04 | NetbootOff | False | AttributesDiffer | AGE
  │ ├─BMC/bmc-r0000-n04 | PoweredOn | True | Contactable | AGE
  │ └─TinkerbellMachine/metal/cp-1 | Provisioned | True | Ready | AGE
  ├─26 machines | Available | True | Ready | AGE | r0000-n00, r0000-n01 and 24 more
  └─2 machines | Provisioning | True | Ready | AGE | r0000-n05, r0000-n06
`)
		r.Expect(0, "status --expand", "Machine/r0000-n29", "TinkerbellMachine/metal/worker")

		var tree statustree.Tree
		if err := json.Unmarshal([]byte(r.Expect(0, "status -o json -l "+OwnerName+"=worker")), &tree); err != nil {
			t.Fatal(err)
		}
		machines := tree.Fleets[0].Children[0].Children
		Equal(t, "the selected machines", []any{len(machines), machines[1].Name, machines[1].Children[0].Phase}, []any{2, N(6), "NetbootArmed"})
		r.Expect(1, "status -l ==", "the selector")
		r.Fleet = "dc9"
		r.Expect(1, "status", "the fleet dc9 has no machines in metal")
	})

	Run(t, cluster, "without a controller nothing is known", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Expect(0, "status", "3 machines", "Pending", "NotSynced")
	})
}
