package real

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"wrought.dev/wrought/internal/cluster/status"
	"wrought.dev/wrought/schemas"
	. "wrought.dev/wrought/test/harness/testcluster"
	. "wrought.dev/wrought/test/harness/testrig"
	"wrought.dev/wrought/test/harness/testtool"
)

func (f *fleet) decode(object *Object) (hardware schemas.Hardware) {
	f.t.Helper()
	must(f.t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &hardware))
	return hardware
}

// condition is empty unless the controller has stored it for the present spec.
func condition(hardware schemas.Hardware, name string) metav1.Condition {
	if c := meta.FindStatusCondition(hardware.Status.Conditions, name); c != nil && c.ObservedGeneration == hardware.Generation {
		return *c
	}
	return metav1.Condition{}
}

func (f *fleet) awaitSynced() {
	f.t.Helper()
	Eventually(f.t, "the machines that are not synced", func() (behind []string) {
		for _, object := range f.List(Hardware) {
			if synced := condition(f.decode(&object), schemas.ConditionSynced); synced.Status != metav1.ConditionTrue {
				behind = append(behind, object.GetName()+" "+synced.Message)
			}
		}
		return behind
	}, nil)
}

// summary is a machine's phase and its Ready condition.
type summary struct {
	phase string
	ready metav1.Condition
}

// stored is what the controller says of a machine.
func (f *fleet) stored(machine string) summary {
	hardware := f.decode(f.Get(Hardware, machine))
	return summary{string(hardware.Status.Phase), condition(hardware, schemas.ConditionReady)}
}

// shown is what wrought status says of a machine.
func (f *fleet) shown(machine string) summary {
	f.t.Helper()
	var tree status.Tree
	printed := testtool.Run(f.t, f.lab.wrought, append([]string{"status", "dc1", "-o", "json"}, f.clusterFlags()...)...)
	must(f.t, json.Unmarshal([]byte(printed), &tree))
	for _, pool := range tree.Fleets[0].Children {
		for _, node := range pool.Children {
			if node.Name == machine {
				return summary{node.Phase, metav1.Condition{Status: node.Ready, Reason: node.Reason, Message: node.Message}}
			}
		}
	}
	f.t.Fatalf("wrought status does not show %s:\n%s", machine, printed)
	return summary{}
}

// sources are the places where the route has a status, by name.
func (f *fleet) sources() map[string]func(machine string) summary {
	sources := map[string]func(string) summary{"wrought status": f.shown}
	if f.route == byController {
		sources["the controller"] = f.stored
	}
	return sources
}

// awaitReady waits until a machine is ready, and in a phase.
func (f *fleet) awaitReady(machine, phase string) {
	f.t.Helper()
	for source, read := range f.sources() {
		Eventually(f.t, machine+" according to "+source, func() []string {
			s := read(machine)
			return []string{s.phase, string(s.ready.Status), s.ready.Reason}
		}, []string{phase, "True", "Ready"})
	}
}

// awaitFault waits until a machine is not ready, with a reason and each of some
// texts in its message.
func (f *fleet) awaitFault(machine, reason string, texts ...string) {
	f.t.Helper()
	for source, read := range f.sources() {
		var ready metav1.Condition
		Eventually(f.t, machine+" according to "+source, func() []string {
			ready = read(machine).ready
			return []string{string(ready.Status), ready.Reason}
		}, []string{"False", reason})
		mustContain(f.t, "the message of "+source, ready.Message, texts...)
	}
}

// awaitAttributes waits for the reason of the controller's AttributesMatch,
// which is empty while the condition is absent. Other routes store no conditions.
func (f *fleet) awaitAttributes(machine, reason string) {
	f.t.Helper()
	if f.route == byController {
		Eventually(f.t, "AttributesMatch of "+machine, func() string {
			return condition(f.decode(f.Get(Hardware, machine)), schemas.ConditionAttributesMatch).Reason
		}, reason)
	}
}
