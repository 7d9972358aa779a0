package apply

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	"wrought.dev/wrought/test/harness/testfleet"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func versions(r *Rig) map[string]string {
	found := map[string]string{}
	for _, resource := range []schema.GroupVersionResource{Tinkerbell, BMC, Hardware} {
		for _, o := range r.List(resource) {
			found[o.GetAPIVersion()+" "+o.GetName()] = o.GetResourceVersion()
		}
	}
	return found
}

func TestTimoniIsInterchangeable(t *testing.T) {
	timoni := testtool.OnPath(t, "timoni")
	cluster := StartFull(t, ServePolicies...)
	cluster.InstallTinkerbell(t)

	// takeTurns has each tool follow the other, and find nothing to do.
	takeTurns := func(r *Rig, withTimoni func()) {
		r.TB.Helper()
		r.Pool().Tags = []schemas.Text{"first"}
		withTimoni()
		r.Settled()
		r.Pool().Tags, r.Pool().OS.Version = nil, "26.04"
		r.Expect(0, "apply", `tags: ["first"]`)
		before := versions(r)
		withTimoni()
		Equal(r.TB, "the objects' versions", versions(r), before)
	}

	Run(t, cluster, "wrought with the controller's objects", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Values.Controller = &schemas.Controller{Image: "example.com/wrought:1"}
		takeTurns(r, func() { r.Timoni() })
		r.Values.Controller.Image = "example.com/wrought:2"
		r.Expect(0, "apply", `image: "example.com/wrought:1" → "example.com/wrought:2"`, "1 changed")
		r.Values.Controller = nil
		r.Expect(0, "apply --prune", "6 deleted")
	})

	Run(t, cluster, "tinkerbell with the admission policy", "tinkerbell", 3, func(t *testing.T, r *Rig) {
		r.Expect(0, "plan", "+ create mutatingadmissionpolicies.")
		takeTurns(r, func() { r.Timoni() })
	})

	Run(t, cluster, "a bundle", "wrought", 3, func(t *testing.T, r *Rig) {
		r.Fleet, r.Values.InstallCRD = "dc3", new(false)
		r.Machine(2).Attributes.Location.Rack = "r2"
		takeTurns(r, func() {
			bundle := testtool.Run(t, r.Program(), "bundle", r.Fleet, "-n", r.Name, "-f", testfleet.File(t, r.Values, "json"), "--module", "file://"+testtool.Root())
			testtool.Run(t, timoni, "bundle", "apply", "--kubeconfig", r.Kubeconfig, "-f", testtool.WriteFile(t, "bundle.json", []byte(bundle)))
		})
	})

	Run(t, cluster, "what was adopted survives Timoni without the policy", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Fleet, r.Values.AdmissionPolicy = "dc4", new(false)
		r.Pool().Netboot = &schemas.Netboot{Policy: "never"}
		madeByKubectl(r)
		want := r.State(N(0))
		r.Expect(0, "apply --allow-in-use", "= metadata.facility.plan_slug: kept")
		r.Pool().OS.Version = "26.04"
		r.Timoni()
		checkNothingLost(r, want)
	})
}
