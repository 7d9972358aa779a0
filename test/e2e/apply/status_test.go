package apply

import (
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"wrought.dev/wrought/internal/cluster/status"
	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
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

		var tree status.Tree
		if err := json.Unmarshal([]byte(r.Expect(0, "status -o json -l "+OwnerName+"=worker")), &tree); err != nil {
			t.Fatal(err)
		}
		machines := tree.Fleets[0].Children[0].Children
		Equal(t, "the selected machines", []any{len(machines), machines[1].Name, machines[1].Children[0].Phase}, []any{2, N(6), "NetbootArmed"})
		r.Expect(1, "status -l ==", "the selector")
		r.Expect(0, "status "+N(5)+" "+N(6), "2 of 2 ready", "BMC/bmc-r0000-n05", "BMC/bmc-r0000-n06")
		r.Expect(1, "status r0000-n5", "there is no machine r0000-n5 in the fleet dc1")
		r.Fleet = N(4)
		r.Expect(0, "status", "0 of 1 ready", "Machine/r0000-n04")
		r.Fleet = "dc9"
		r.Expect(1, "status", "there is no fleet or machine dc9 in metal")
	})

	Run(t, cluster, "out of service is neither free nor a fault", "tinkerbell", 6, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Claim(N(3), "cp-1")
		for i, reason := range []schemas.Text{"bad DIMM", "rack move", "rack move", "bad fan"} {
			machine := r.Machine(i)
			machine.OutOfService = reason
			r.Values.Machines[schemas.ObjectName(N(i))] = machine
		}
		r.Apply()
		r.SetStatus(BMC, "bmc-"+N(0), "rufio", `{conditions: [{type: Contactable, status: "False"}]}`)
		Equal(t, "the tree", compact(r.Expect(0, "status")), `NAME | PHASE | READY | REASON | AGE | MESSAGE
Fleet/metal/dc1 | Mixed | True | Ready | AGE | 3 of 3 ready, 3 out of service
└─Pool/workers | Mixed | True | Ready | AGE | 3 of 3 ready, 3 out of service
  ├─Machine/r0000-n00 | OutOfService | OutOfService | AGE | bad DIMM
  ├─2 machines | OutOfService | OutOfService | AGE | r0000-n01, r0000-n02: rack move
  ├─Machine/r0000-n03 | Claimed | True | Ready | AGE | out of service once it is released: bad fan
  │ ├─TinkerbellHardware/r0000-n03 | NetbootOff | True | Synced | AGE
  │ ├─BMC/bmc-r0000-n03 | Unknown | Unknown | NotObserved | AGE
  │ └─TinkerbellMachine/metal/cp-1 | Provisioned | True | Ready | AGE
  └─2 machines | Available | True | Ready | AGE | r0000-n04, r0000-n05
`)
		r.Expect(0, "status "+N(0), "bad DIMM", "BMCUnreachable", "0 of 0 ready, 1 out of service")
		r.Expect(0, "status -o json", `"outOfService": "bad DIMM"`)
	})

	Run(t, cluster, "without a controller nothing is known", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Expect(0, "status", "3 machines", "Pending", "NotSynced")
	})
}

func TestFaults(t *testing.T) {
	cluster := StartWithWrought(t)
	for _, output := range outputs {
		Run(t, cluster, output, output, 9, func(t *testing.T, r *Rig) {
			r.Machine(4).Instance.Interfaces = nil
			r.Machine(5).Instance.Netboot = &schemas.Netboot{Policy: "never"}
			r.Apply()
			if output == "wrought" {
				RunController(r)
				AwaitSynced(r)
			}
			for i := range 9 {
				r.SetStatus(BMC, "bmc-"+N(i), "rufio", `{conditions: [{type: Contactable, status: "True"}]}`)
			}
			for i, state := range []string{"RUNNING", "SUCCESS", "FAILED", "STATE_TIMEOUT"} {
				r.SetWorkflow(N(i), state)
			}
			for i := 4; i <= 6; i++ {
				r.Claim(N(i), "cp")
			}
			r.Arm(N(6), true)
			r.Release(N(6))
			cluster.Namespace(t, "lab").Create(Tinkerbell, "tinkerbell", `{apiVersion: tinkerbell.org/v1alpha1, kind: Hardware, metadata: {name: found},
				spec: {interfaces: [{dhcp: {mac: "02:00:00:00:00:07"}}]}}`)
			r.Update(Tinkerbell, N(8), "kubectl-patch", func(o *Object) {
				Field(o, "spec", "interfaces", 0, "netboot").(map[string]any)["allowPXE"] = true
			})

			want := []string{
				"Provisioning Ready ",
				"Provisioned Ready ",
				"Available InstallFailed the Workflow install-r0000-n02 failed at the action write-image",
				"Available InstallFailed the Workflow install-r0000-n03 timed out at the action write-image",
				"Claimed NoBootAddress it is claimed by metal/cp, which cannot install it: its boot interface has no address",
				"Claimed NetbootForbidden an install waits for it, but its netboot.policy is never",
				"Available LeftArmed an install left netboot armed, so the next boot runs the installer; set allowPXE to false on hardware.tinkerbell.org/r0000-n06, or install it again",
				"Available DuplicateMAC MAC 02:00:00:00:00:07 is also on hardware.tinkerbell.org/found in namespace lab, so Tinkerbell knows it as neither; delete one of them",
				"Available Ready ",
			}
			var tree status.Tree
			Equal(t, "reading the tree", json.Unmarshal([]byte(r.Expect(0, "status -o json")), &tree), nil)
			for i, m := range tree.Fleets[0].Children[0].Children {
				Equal(t, m.Name, m.Phase+" "+m.Reason+" "+m.Message, want[i])
				if output == "wrought" {
					Eventually(t, "the controller's status of "+m.Name, func() string {
						hardware := r.Get(Hardware, m.Name)
						ready := Condition(hardware, "Ready")
						return fmt.Sprintf("%s %s %s", Field(hardware, "status", "phase"), ready["reason"], ready["message"])
					}, want[i])
				}
			}
		})
	}
}
