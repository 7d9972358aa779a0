package real

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
)

// written is a Tinkerbell Hardware without what differs from one run to the next.
func (f *fleet) written(name string) *Object {
	object := f.Get(Tinkerbell, name)
	managers := object.GetManagedFields()
	for i := range managers {
		managers[i].Time = nil
	}
	slices.SortFunc(managers, func(a, b metav1.ManagedFieldsEntry) int { return cmp.Compare(a.Manager, b.Manager) })
	object.SetManagedFields(managers)
	object.SetUID("")
	object.SetResourceVersion("")
	object.SetCreationTimestamp(metav1.Time{})
	return object
}

// testImitations holds the imitations that other tests use to what the real programs write.
func testImitations(f *fleet) {
	values := installFleet + machine("n1", 1, "tinkerbell: {interfaces: {eth0: {netboot: {allowWorkflow: false}, ips: {public: false}}}}")
	f.apply(values)
	f.createCluster()
	f.claim("n1")
	f.awaitWorkflow("n1", "PENDING")
	armed := f.written("n1")
	agent := f.agent(f.lab.core, mac(1, 0))
	f.finishInstall("n1", agent, agent.begin())
	installed := f.written("n1")
	f.release("n1")
	released := f.written("n1")
	f.check("their writes are no drift", func(f *fleet) { f.expect(f.tryWroughtApply(values), 0, " 0 to change") })

	f.clear(f.Namespace)
	f.apply(values)
	f.Claim("n1", "n1")
	f.Arm("n1", true)
	Equal(f.t, "the armed machine", f.written("n1"), armed)
	f.FinishInstall("n1")
	Equal(f.t, "the installed machine", f.written("n1"), installed)
	f.Release("n1")
	Equal(f.t, "the released machine", f.written("n1"), released)
}
