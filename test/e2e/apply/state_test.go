package apply

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

const firstMAC = "02:00:00:00:00:00"

// madeByKubectl is machine 0 as EKS Anywhere leaves it: claimed, and with
// fields that Git lacks.
func madeByKubectl(r *Rig) {
	r.Create(Tinkerbell, "kubectl-client-side-apply", fmt.Sprintf(`
apiVersion: tinkerbell.org/v1alpha1
kind: Hardware
metadata:
  name: r0000-n00
  labels: {site-note: keep, %s: cp-1}
  annotations: {%s: "true", kubectl.kubernetes.io/last-applied-configuration: join-secret}
  finalizers: [%s]
spec:
  userData: %q
  bmcRef: {kind: Machine, name: bmc-r0000-n00}
  disks: [{device: /dev/nvme0n1}]
  interfaces: [{dhcp: {mac: %q, ip: {address: 10.16.0.10}}, netboot: {allowPXE: false}}]
  metadata: {state: in_use, facility: {plan_slug: c2.medium}, instance: {tags: [old], operating_system: {version: "24.04"}}}
`, OwnerName, Provisioned, ClaimFinalizer, JoinSecret, firstMAC))
	r.Create(BMC, "kubectl-create", `{apiVersion: bmc.tinkerbell.org/v1alpha1, kind: Machine, metadata: {name: bmc-r0000-n00},
  spec: {connection: {host: 10.100.0.10, insecureTLS: true}}}`)
}

func checkNothingLost(r *Rig, want State) {
	r.TB.Helper()
	Equal(r.TB, "the state", r.State(N(0)), want)
	o := r.Get(Tinkerbell, N(0))
	Equal(r.TB, "what Git lacks",
		[]any{o.GetLabels()["site-note"], Field(o, "spec", "metadata", "state"), Field(o, "spec", "metadata", "facility", "plan_slug")},
		[]any{"keep", "in_use", "c2.medium"})
}

func TestState(t *testing.T) {
	cluster := startWithTinkerbell(t)

	Run(t, cluster, "edits land during and after an install", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Pool().UserData = "from Git"
		r.Apply()
		for i, step := range []func(){
			func() { r.Claim(N(0), "cp-1") }, func() { r.Arm(N(0), true) }, func() { r.FinishInstall(N(0)) },
		} {
			step()
			want := r.State(N(0))
			r.Settled()
			// A new port that sorts first, so that the list changes.
			r.Machine(0).Instance.BootInterface = "eth0"
			r.Machine(0).Attributes.Interfaces[schemas.Name(fmt.Sprint("a", 9-i))] = schemas.InterfaceValues{MAC: schemas.TypedMAC(fmt.Sprint("02:00:00:00:aa:0", i))}
			r.Expect(0, "apply --allow-in-use", "1 changed")
			Equal(t, "the state", r.State(N(0)), want)
		}
		r.Release(N(0))
		r.Apply()
		Equal(t, "the user data after the release", r.State(N(0)).UserData, "from Git")
	})

	Run(t, cluster, "a controller writes between the read and the write", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		var want State
		race := sync.OnceFunc(func() { r.Claim(N(0), "cp-1"); r.Arm(N(0), true); want = r.State(N(0)) })
		r.OnWrite(func(*http.Request) int { race(); return 0 })
		r.Pool().UserData, r.Pool().Tags = "from Git", []schemas.Text{"new"}
		r.Expect(0, "apply --allow-in-use")
		race()
		Equal(t, "the state", r.State(N(0)), want)
		Equal(t, "the edit", Field(r.Get(Tinkerbell, N(0)), "spec", "metadata", "instance", "tags", 0), "new")
	})

	Run(t, cluster, "an object appears between the read and the write", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		var want State
		race := sync.OnceFunc(func() { madeByKubectl(r); want = r.State(N(0)) })
		r.OnWrite(func(*http.Request) int { race(); return 0 })
		r.Expect(0, "apply --allow-in-use")
		race()
		checkNothingLost(r, want)
	})

	Run(t, cluster, "netboot from Git does not outlive its policy", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		for _, step := range []struct {
			policy string
			want   any
		}{{"always", true}, {"onDemand", nil}, {"never", false}} {
			r.Pool().Netboot = &schemas.Netboot{Policy: step.policy}
			r.Apply()
			Equal(t, "allowPXE with "+step.policy, r.State(N(0)).AllowPXE[firstMAC], step.want)
		}
	})

	Run(t, cluster, "the last port goes although a controller wrote the list", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Arm(N(0), false)
		m := r.Machine(0)
		m.Attributes.Interfaces, m.Instance.Interfaces, m.Instance.ID = nil, nil, "by-id"
		r.Apply()
		Equal(t, "the interfaces", Field(r.Get(Tinkerbell, N(0)), "spec", "interfaces"), nil)
	})

	for _, tracked := range []bool{true, false} {
		Run(t, cluster, fmt.Sprint("adoption loses nothing/managed fields=", tracked), "tinkerbell", 1, func(t *testing.T, r *Rig) {
			madeByKubectl(r)
			if !tracked {
				r.Update(Tinkerbell, N(0), "restore", func(o *Object) { o.SetManagedFields([]metav1.ManagedFieldsEntry{{}}) })
			}
			want := r.State(N(0))
			r.Expect(0, "apply --allow-in-use", "~ adopt hardware.tinkerbell.org/r0000-n00")
			checkNothingLost(r, want)
			r.Settled()
			for _, entry := range r.Get(Tinkerbell, N(0)).GetManagedFields() {
				if strings.HasPrefix(entry.Manager, "kubectl") || entry.Manager == "before-first-apply" {
					t.Errorf("%s still owns fields, which Timoni would erase", entry.Manager)
				}
			}

			// What Git has once named is Git's to remove.
			r.Pool().Tags = []schemas.Text{"old"}
			r.Apply()
			r.Pool().Tags, r.Pool().OS = nil, nil
			r.Apply()
			instance := Field(r.Get(Tinkerbell, N(0)), "spec", "metadata", "instance").(map[string]any)
			Equal(t, "the removed fields", []any{instance["tags"], instance["operating_system"]}, []any{nil, nil})
			checkNothingLost(r, want)
		})
	}
}
