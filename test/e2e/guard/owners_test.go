package guard

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func markAsArgoCD(o *Object) {
	Set(o, "fleet:"+o.GetKind()+":"+o.GetName(), "metadata", "annotations", "argocd.argoproj.io/tracking-id")
}

// createClientSide is Argo CD's first sync without server-side apply.
func createClientSide(r *Rig) {
	for _, object := range built(r) {
		markAsArgoCD(object)
		applied, err := json.Marshal(object)
		Equal(r.TB, "encoding", err, nil)
		Set(object, string(applied), "metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")
		_, err = r.Client(resourceOf(object)).Create(r.TB.Context(), object, metav1.CreateOptions{FieldManager: "argocd-controller"})
		Equal(r.TB, "the reply", err, nil)
	}
}

func TestAFleetThatGitOpsApplies(t *testing.T) {
	cluster := start(t)
	for tool, sync := range map[string]func(*Rig){
		"Flux":                func(r *Rig) { applyAs(r, "kustomize-controller", markAsFlux) },
		"Argo CD":             func(r *Rig) { applyAs(r, "argocd-controller", markAsArgoCD) },
		"Argo CD client-side": createClientSide,
	} {
		for _, output := range []string{"wrought", "tinkerbell"} {
			Run(t, cluster, tool+"/"+output, output, 2, func(t *testing.T, r *Rig) {
				r.Values.InstallCRD, r.Values.AdmissionPolicy, r.Pool().Tags = new(false), new(false), []schemas.Text{"old"}
				sync(r)
				r.Expect(0, "plan --exit-code", "0 to change")
				r.Expect(0, "apply", "0 to change")

				r.Pool().Tags = nil
				r.Drop(1)
				if said := r.Expect(2, "plan --exit-code", `tags: ["old"]`, "left behind", "1 to change"); strings.Contains(said, "tracking-id") || strings.Contains(said, "fluxcd") {
					t.Errorf("the plan shows the tool's marks:\n%s", said)
				}
				r.Expect(1, "apply", "! takeover: r0000-n00", "is tracked by "+strings.TrimSuffix(tool, " client-side"))
				r.Expect(0, "apply --allow-takeover --prune")
				r.Settled()
				requireNoMarks(r, map[string]*Object{"wrought": r.Get(Hardware, N(0)), "tinkerbell": r.Get(Tinkerbell, N(0))}[output])
			})
		}
	}
}

func requireNoMarks(r *Rig, object *Object) {
	r.TB.Helper()
	metadata := fmt.Sprint(object.GetLabels(), object.GetAnnotations())
	for _, mark := range []string{"fluxcd.io/name", "tracking-id", "meta.helm.sh", "app.kubernetes.io/instance", "last-applied"} {
		Equal(r.TB, mark+" is in "+metadata, strings.Contains(metadata, mark), false)
	}
}

// madeBy creates machine 0's Tinkerbell Hardware as another tool would have, in the
// middle of an install. It lacks only what the mapping always adds.
func madeBy(r *Rig, manager, metadata string) {
	r.Machine(0).Attributes.BMC, r.Machine(0).Attributes.Location = nil, nil
	r.Values.Models["r650"] = schemas.AttributeValues{Disks: map[schemas.Name]schemas.Disk{"os": {Device: "/dev/sda"}}}
	r.Values.Networks["prod"], r.Pool().OS = schemas.Network{CIDR: "10.16.0.0/24"}, nil
	r.Create(Tinkerbell, manager, `{apiVersion: tinkerbell.org/v1alpha1, kind: Hardware, metadata: {name: r0000-n00, `+metadata+`}, spec: {
		userData: join-secret, disks: [{device: /dev/sda}],
		interfaces: [{netboot: {allowPXE: true}, dhcp: {mac: "02:00:00:00:00:00", ip: {address: 10.16.0.10, netmask: 255.255.255.0}}}]}}`)
}

func TestAdoption(t *testing.T) {
	cluster := start(t)
	for manager, c := range map[string]struct{ metadata, advice string }{
		"helm":                 {"labels: {app.kubernetes.io/instance: a}, annotations: {meta.helm.sh/release-name: a}", "helm.sh/resource-policy: keep on it in the chart"},
		"kustomize-controller": {"labels: {kustomize.toolkit.fluxcd.io/name: a}", "prune=disabled"},
		"argocd-controller":    {"annotations: {argocd.argoproj.io/tracking-id: a}", "Prune=false,Delete=false"},
	} {
		for _, output := range []string{"tinkerbell", "wrought"} {
			Run(t, cluster, manager+"/"+output, output, 1, func(t *testing.T, r *Rig) {
				madeBy(r, manager, c.metadata)
				r.Claim(N(0), "cp")
				want := r.State(N(0))
				r.Expect(1, "plan", "! takeover: r0000-n00", c.advice)
				r.Expect(0, "apply --allow-takeover")
				if output == "wrought" {
					RunController(r)
					AwaitSynced(r)
				}
				requireNoMarks(r, r.Get(Tinkerbell, N(0)))
				Equal(t, "the state", r.State(N(0)), want)
				r.Settled()
			})
		}
	}

	onEachRoute(t, cluster, "steering is no drift", 1, func(t *testing.T, r *Rig, deliver func() bool) {
		const skip, inventory = "bmc.tinkerbell.org/skip-contact-check", "tinkerbell.org/disable-outofband-inventory"
		r.Update(BMC, "bmc-"+N(0), "kubectl-annotate", func(o *Object) { Set(o, "true", "metadata", "annotations", skip) })
		r.Update(Tinkerbell, N(0), "kubectl-annotate", func(o *Object) { Set(o, "true", "metadata", "annotations", inventory) })
		r.Machine(0).Attributes.BMC.SecretName = "other"
		deliver()
		Equal(t, "the annotations", []string{r.Get(BMC, "bmc-"+N(0)).GetAnnotations()[skip], r.Get(Tinkerbell, N(0)).GetAnnotations()[inventory]}, []string{"true", "true"})
	})

	for round := range 3 {
		Run(t, cluster, fmt.Sprint("a first timoni apply loses no state/", round), "tinkerbell", 1, func(t *testing.T, r *Rig) {
			NeedFull(t)
			testtool.OnPath(t, "timoni")
			r.Fleet = fmt.Sprint("first", round)
			madeBy(r, "kubectl-client-side-apply", fmt.Sprintf("labels: {%s: cp, app.kubernetes.io/instance: a}, finalizers: [%s]", OwnerName, ClaimFinalizer))
			want := r.State(N(0))
			r.Timoni()
			Equal(t, "the state", r.State(N(0)), want)
			Equal(t, "the fleet", r.Get(Tinkerbell, N(0)).GetLabels()["instance.timoni.sh/name"], r.Fleet)
			requireNoMarks(r, r.Get(Tinkerbell, N(0)))
		})
	}
}

func TestDeletingWroughtsHardware(t *testing.T) {
	NeedFull(t)
	manager := testtool.OnPath(t, "kube-controller-manager")
	r := New(t, start(t), "wrought", 6)
	collector := testtool.Command(t, manager, "--controllers=garbagecollector", "--leader-elect=false", "--secure-port=0", "--kubeconfig", r.Kubeconfig)
	Equal(t, "starting the garbage collector", collector.Start(), nil)
	t.Cleanup(func() { _ = collector.Wait() })
	r.Apply()
	RunController(r)
	AwaitSynced(r)
	r.Claim(N(0), "cp")
	r.FinishInstall(N(1))
	r.SetWorkflow(N(2), "SUCCESS")
	AwaitStatus(r, N(2), "phase", "Provisioned")

	requireObjects := func(hardware, kept int) {
		t.Helper()
		Eventually(t, "the objects", func() []int {
			list, _ := r.Client(Hardware).List(t.Context(), metav1.ListOptions{})
			if list == nil {
				return []int{0, len(r.List(Tinkerbell)), len(r.List(BMC))}
			}
			return []int{len(list.Items), len(r.List(Tinkerbell)), len(r.List(BMC))}
		}, []int{hardware, kept, kept})
		for _, object := range append(r.List(Tinkerbell), r.List(BMC)...) {
			// clusterctl moves an object only if it has no owner, or one that moves too.
			Equal(t, "the marks on "+object.GetName(), []any{object.GetDeletionTimestamp() == nil, len(object.GetOwnerReferences())}, []any{true, 0})
		}
	}
	for i, policy := range []metav1.DeletionPropagation{"Foreground", "Foreground", "Background", "Foreground", "Orphan"} {
		Equal(t, "the deletion", r.Client(Hardware).Delete(t.Context(), N(i), metav1.DeleteOptions{PropagationPolicy: &policy}), nil)
	}
	for i := range 3 {
		AwaitReason(r, N(i), "Ready", "WaitingForRelease")
	}
	requireObjects(4, 5)

	r.Drop(0, 1, 2, 3, 4)
	r.Expect(1, "apply --prune --allow-in-use", "! in-use: r0000-n00: is claimed")
	r.Expect(0, "apply --prune --allow-in-use -l wrought.dev/machine="+N(1), "1 deleted")
	requireObjects(3, 4)

	r.Cluster.Namespace(t, "").Delete(CRD, "hardware.wrought.dev")
	requireObjects(0, 4)
}
