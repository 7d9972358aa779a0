package apply

import (
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func TestFailures(t *testing.T) {
	cluster := startWithTinkerbell(t)

	Run(t, cluster, "passing faults are retried", "tinkerbell", 5, func(t *testing.T, r *Rig) {
		var tries sync.Map
		replies := []int{http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusServiceUnavailable, http.StatusConflict, 0}
		r.OnWrite(func(request *http.Request) int {
			count, _ := tries.LoadOrStore(request.URL.Path, new(atomic.Int32))
			return replies[min(int(count.(*atomic.Int32).Add(1)), len(replies))-1]
		})
		r.Expect(0, "apply", "10 created")
		r.Settled()
	})

	Run(t, cluster, "refused objects do not stop the rest", "wrought", 40, func(t *testing.T, r *Rig) {
		r.OnWrite(func(request *http.Request) int {
			return map[string]int{N(0): http.StatusForbidden, N(20): http.StatusUnprocessableEntity}[path.Base(request.URL.Path)]
		})
		r.Expect(1, "apply", "\n"+N(0)+": ", "\n"+N(20)+": ", "2 failed")
		Equal(t, "the machines", len(r.List(Hardware)), 38)
	})

	Run(t, cluster, "a kill", "tinkerbell", 60, func(t *testing.T, r *Rig) {
		reached, killed := r.PauseAtWrite(50)
		cmd := testtool.Command(t, r.Program(), r.Args("apply")...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		<-reached
		Equal(t, "the kill", cmd.Process.Kill(), nil)
		_ = cmd.Wait()
		close(killed)
		r.Kubeconfig = cluster.Kubeconfig
		r.Expect(2, "plan --exit-code")
		r.Apply()
		r.Settled()
	})

	Run(t, cluster, "a restart of the server", "tinkerbell", 300, func(t *testing.T, r *Rig) {
		reached, restarting := r.PauseAtWrite(50)
		var stderr strings.Builder
		cmd := testtool.Command(t, r.Program(), r.Args("apply")...)
		if cmd.Stderr = &stderr; cmd.Start() != nil {
			t.Fatal("wrought did not start")
		}
		<-reached
		close(restarting)
		cluster.Restart()
		Equal(t, "the apply's end", []any{cmd.Wait(), stderr.String()}, []any{nil, "600 created, 0 changed, 0 deleted\n"})
		r.Settled()
	})
}

func oneMessage(r *Rig, command, want string) {
	r.TB.Helper()
	if said := r.Expect(1, command, want); strings.Count(said, want) != 1 {
		r.TB.Errorf("wrought %s says %q more than once:\n%s", command, want, said)
	}
}

func TestCRDs(t *testing.T) {
	cluster := Start(t)
	r := New(t, cluster, "tinkerbell", 3)
	oneMessage(r, "apply", "the cluster has no CRD hardware.tinkerbell.org: install Tinkerbell first")
	oneMessage(r, "status", "apply a fleet first")
	r.Values.Output, r.Values.InstallCRD = "wrought", new(false)
	oneMessage(r, "apply", "the cluster has no CRD hardware.wrought.dev")
	r.Values.InstallCRD = nil
	r.Apply()

	const name = "hardware.wrought.dev"
	crds := cluster.Namespace(t, "")
	fields := func(o *Object) map[string]any {
		return Field(o, "spec", "versions", 0, "schema", "openAPIV3Schema", "properties", "spec", "properties", "attributes", "properties").(map[string]any)
	}
	crds.Update(CRD, name, "timoni", func(o *Object) { delete(fields(o), "assetTag") })
	r.Expect(0, "apply", "~ change customresourcedefinitions.apiextensions.k8s.io/"+name)
	Equal(t, "an older CRD is upgraded", fields(crds.Get(CRD, name))["assetTag"] != nil, true)

	second := New(t, cluster, "wrought", 4)
	second.Fleet = "dc2"
	second.Drop(0, 1, 2)
	second.Expect(0, "apply", "1 created, 0 changed")

	crds.Update(CRD, name, "timoni", func(o *Object) { fields(o)["tpm"] = map[string]any{"type": "string"} })
	r.Pool().OS.Version = "26.04"
	r.Expect(0, "apply", "CRD is left as it is, since it has v1beta1.spec.attributes.tpm", "3 changed")
	Equal(t, "a newer CRD stays", fields(crds.Get(CRD, name))["tpm"] != nil, true)

	crds.Update(CRD, name, "timoni", func(o *Object) { delete(fields(o), "assetTag") })
	r.Machine(0).Attributes.AssetTag, r.Pool().OS.Version = "A1", "28.04"
	r.Expect(1, "apply", "assetTag: field not declared in schema", "2 changed")
}

func TestAccess(t *testing.T) {
	cluster := StartFull(t)
	cluster.InstallTinkerbell(t)
	r := New(t, cluster, "tinkerbell", 40)
	oneMessage(r, "apply -n nowhere", "the namespace nowhere does not exist")
	oneMessage(r, "apply --as ci", `a permission is missing: User "ci" cannot list resource "hardware"`)

	rbac := schema.GroupVersion{Group: "rbac.authorization.k8s.io", Version: "v1"}
	grant := func(namespace, kind, name, rule string) {
		const head = "apiVersion: rbac.authorization.k8s.io/v1, "
		in := cluster.Namespace(t, namespace)
		in.Create(rbac.WithResource(strings.ToLower(kind)+"s"), "test", "{"+head+"kind: "+kind+", metadata: {name: "+name+"}, rules: [{"+rule+"}]}")
		in.Create(rbac.WithResource(strings.ToLower(kind)+"bindings"), "test", "{"+head+"kind: "+kind+"Binding, metadata: {name: "+name+"}, "+
			"roleRef: {kind: "+kind+", name: "+name+"}, subjects: [{kind: User, name: ci}]}")
	}
	const machines = `apiGroups: [wrought.dev, tinkerbell.org, bmc.tinkerbell.org], resources: ["*"], `
	grant("metal", "Role", "read", machines+"verbs: [get, list]")
	r.Expect(0, "plan --as ci", "80 to create", "only in the namespaces that you may read")
	oneMessage(r, "apply --as ci", `a permission is missing: User "ci" cannot patch resource "hardware"`)
	grant("metal", "Role", "write", machines+"verbs: [create, patch]")
	r.Expect(0, "apply --as ci", "80 created")

	cluster.Namespace(t, "lab").Create(Tinkerbell, "kubectl", `{apiVersion: tinkerbell.org/v1alpha1, kind: Hardware, metadata: {name: old}, spec: {agentID: "`+firstMAC+`"}}`)
	grant("", "ClusterRole", "namespaces", `apiGroups: [""], resources: [namespaces], verbs: [list]`)
	r.Expect(0, "plan --as ci")
	grant("lab", "Role", "read", machines+"verbs: [list]")
	r.Expect(1, "plan --as ci", "is also on hardware.tinkerbell.org/old in namespace lab")
}
