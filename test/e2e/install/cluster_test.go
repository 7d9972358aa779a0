package install

import (
	"strings"
	"testing"

	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

const templateName = "wrought-install.dc1"

func installOf(image schemas.URL) *schemas.Install {
	return &schemas.Install{
		OSImage: schemas.OSImage{Image: image, RootPartition: 2},
		BySlug:  map[schemas.Name]schemas.OSImage{"b": {Image: image, ARM64Image: image}, "a": {Image: image}},
	}
}

func TestTheTemplateIsAppliedAndPruned(t *testing.T) {
	cluster := Start(t)
	early := New(t, cluster, "wrought", 1)
	early.Values.Install = installOf("http://example.com/one.img")
	early.Expect(1, "plan", "no CRD templates.tinkerbell.org")

	cluster.InstallTinkerbell(t)
	for _, c := range []struct{ output, flags string }{{"wrought", ""}, {"tinkerbell", ""}, {"tinkerbell", " --bundle"}} {
		Run(t, cluster, c.output+c.flags, c.output, 1, func(t *testing.T, r *Rig) {
			r.Values.Install = installOf("http://example.com/one.img")
			r.Expect(0, "apply"+c.flags, "templates.tinkerbell.org/"+templateName)
			r.Settled()

			r.Values.Install = installOf("http://example.com/two.img")
			r.Expect(0, "apply", "1 changed")
			Equal(t, "whether it has the new image", strings.Contains(Field(r.Get(Template, templateName), "spec", "data").(string), "two.img"), true)

			// The provider copies the Template for each machine.
			r.Create(Template, "capt", `{apiVersion: tinkerbell.org/v1alpha1, kind: Template, metadata: {name: wrought-worker}}`)
			r.Values.Install = nil
			r.Apply()
			Equal(t, "the Templates without --prune", len(r.List(Template)), 2)
			r.Expect(0, "apply --prune", "1 deleted")
			Equal(t, "whether it is gone", r.Get(Template, templateName) == nil, true)
			r.Delete(Template, "wrought-worker")
		})
	}

	Run(t, cluster, "what picks the disk is guarded", "tinkerbell", 1, func(t *testing.T, r *Rig) {
		r.Apply()
		r.Claim(N(0), "worker")
		for _, disk := range []schemas.Disk{{Serial: "S1"}, {WWN: "0x5000c500a1b2c3d4"}} {
			r.Machine(0).Attributes.Disks = map[schemas.Name]schemas.Disk{r.Pool().InstallDisk: disk}
			r.Expect(1, "apply", "in-use")
		}
	})
}

func TestTimoniAppliesAndPrunesTheSameTemplate(t *testing.T) {
	testtool.OnPath(t, "timoni")
	cluster := StartFull(t)
	cluster.InstallTinkerbell(t)
	r := New(t, cluster, "tinkerbell", 1)
	r.Values.Install = installOf("http://example.com/one.img")
	r.Timoni()
	r.Settled()
	Equal(t, "the Templates", len(r.List(Template)), 1)

	r.Values.Install = nil
	r.Timoni()
	Equal(t, "the Templates", len(r.List(Template)), 0)
}
