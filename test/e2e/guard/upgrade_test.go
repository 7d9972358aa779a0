package guard

import (
	"fmt"
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func released(r *Rig, name string) string {
	text, err := os.ReadFile("testdata/released/" + name + ".yaml")
	Equal(r.TB, "reading "+name, err, nil)
	return string(text)
}

// asReleased leaves the cluster as the last release did, with every machine in service.
func asReleased(r *Rig) {
	output := r.Values.Output
	var file schemas.ValuesFile
	Equal(r.TB, "reading the values", yaml.UnmarshalStrict([]byte(released(r, "values")), &file), nil)
	r.Values = file.Values
	r.Values.Output = output

	store := func(name string, write func(*Object)) {
		for document := range strings.SplitSeq(strings.TrimSuffix(released(r, name), "---\n"), "---\n") {
			object := new(Object)
			Equal(r.TB, "reading an object", yaml.Unmarshal([]byte(document), object), nil)
			write(object)
		}
	}
	byTimoni := func(object *Object) { Equal(r.TB, "the reply", apply(r, "timoni", object), nil) }
	if output == "wrought" {
		store("wrought", func(object *Object) { object.SetFinalizers([]string{"wrought.dev/retire"}); byTimoni(object) })
	}
	store("tinkerbell", func(object *Object) {
		switch {
		case resourceOf(object).Empty() && output == "tinkerbell" && r.Cluster.Full:
			resource := schema.FromAPIVersionAndKind(object.GetAPIVersion(), "").GroupVersion().
				WithResource(strings.Replace(strings.ToLower(object.GetKind())+"s", "policys", "policies", 1))
			_, err := r.Cluster.Namespace(r.TB, "").Client(resource).Apply(r.TB.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: "timoni", Force: true})
			Equal(r.TB, "the reply for the policy", err, nil)
		case resourceOf(object).Empty():
		case output == "tinkerbell":
			byTimoni(object)
		default:
			owner := r.Get(Hardware, strings.TrimPrefix(object.GetName(), "bmc-"))
			object.SetOwnerReferences([]metav1.OwnerReference{{
				APIVersion: owner.GetAPIVersion(), Kind: owner.GetKind(), Name: owner.GetName(), UID: owner.GetUID(), Controller: new(true),
			}})
			if resourceOf(object) == BMC {
				object.SetFinalizers([]string{"wrought.dev/claimed"})
			}
			Equal(r.TB, "the reply", apply(r, "wrought-controller", object), nil)
		}
	})
	for name := range r.Values.Machines {
		r.Claim(string(name), "cp")
		r.FinishInstall(string(name))
	}
	// That release armed it again.
	r.Arm("always", true)
	r.Arm("bond", true)
}

func TestUpgrade(t *testing.T) {
	cluster := start(t)
	for _, route := range routes[:4] {
		Run(t, cluster, route.name, route.output, 0, func(t *testing.T, r *Rig) {
			if route.name == "Timoni" {
				NeedFull(t)
				testtool.OnPath(t, "timoni")
			}
			asReleased(r)
			states := func() []State { return []State{r.State("ipv6-port"), r.State("bond"), r.State("tagged")} }
			want := states()
			annotation := func(key string) any {
				return Field(r.Get(Tinkerbell, "bond"), "metadata", "annotations", "wrought.dev/"+key)
			}
			carried := []any{annotation("spec"), "481ee5c1551f2732ae380dd45a2dbd75e17e1b2bd03d16626d854358"}
			route.prepare(r)
			lease := func() any {
				return Field(r.Get(Tinkerbell, "tagged"), "spec", "interfaces", 0, "dhcp", "ip", "address")
			}

			if route.output == "wrought" {
				// The controller has mapped the stored Hardware anew before any apply.
				Equal(t, "the controller has synced all", byController(r), false)
				Equal(t, "the message", strings.Contains(AwaitReason(r, "tagged", "Synced", "InUse").(string), "its leased address changes from 10.16.0.14 to 10.17.0.14"), true)
				for _, name := range []string{"ipv6-port", "bond", "always"} {
					AwaitReason(r, name, "Synced", "Synced")
				}
				for _, object := range append(r.List(Tinkerbell), r.List(BMC)...) {
					Equal(t, "the owner references of "+object.GetName(), len(object.GetOwnerReferences()), 0)
				}
				Equal(t, "a BMC's finalizers", len(r.Get(BMC, "bmc-bond").GetFinalizers()), 0)
			}
			Equal(t, "the changed lease passes", route.deliver(r), false)
			Equal(t, "the lease", lease(), "10.16.0.14")

			tagged := r.Values.Machines["tagged"]
			if tagged.Instance.BootNetwork = "prod"; route.name == "Timoni" {
				tagged.Approve = "keep the lease"
			}
			r.Values.Machines["tagged"] = tagged
			r.Expect(0, "plan")
			Equal(t, "the upgrade passes", route.deliver(r), true)
			Equal(t, "the lease", lease(), "10.16.0.14")
			Equal(t, "the state", states(), want)
			Equal(t, "the carried spec and its digest", []any{annotation("spec"), annotation("guarded")}, carried)
			Equal(t, "the bond's config has its defaults", strings.Contains(fmt.Sprint(annotation("network-config")), "mii-monitor-interval: 100"), true)
			Equal(t, "what is rendered anew", []any{
				Field(r.Get(Tinkerbell, "ipv6-port"), "spec", "interfaces", 1, "disableDhcp"),
				Field(r.Get(Tinkerbell, "always"), "spec", "interfaces", 0, "netboot", "allowPXE"),
				Field(r.Get(BMC, "bmc-bond"), "spec", "connection", "host"),
			}, []any{true, false, "https://10.100.0.2"})
			r.Settled()
		})
	}
}
