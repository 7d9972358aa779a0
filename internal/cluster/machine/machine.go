// Package machine reads what a machine's live objects say: who it is, who uses
// it and how it is doing. plan, apply, status and the controller all ask here.
package machine

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Kinds are the kinds of a machine's objects.
var Kinds = []kube.Kind{kube.Hardware, tinkerbell.Hardware, tinkerbell.BMC}

// Machine is the objects that stand for one machine. Any of them may be nil.
type Machine struct {
	Namespace, Name string

	Hardware   *kube.Object
	Tinkerbell *kube.Object
	// BMC is the Rufio Machine that Tinkerbell refers to.
	BMC *kube.Object

	// Workflows are those for the machine, and Duplicates are the other Tinkerbell
	// Hardware that have one of its MACs. Whoever needs them fills them in.
	Workflows, Duplicates []*kube.Object
}

// NameLabel is on no object. It lets a selector pick a machine by its name.
const NameLabel = "wrought.dev/machine"

// Labels are what a selector sees: Git's labels over Tinkerbell's, and NameLabel.
func (m Machine) Labels() labels.Set {
	all := labels.Set{NameLabel: m.Name}
	for _, object := range []*kube.Object{m.Tinkerbell, m.Hardware} {
		if object != nil {
			maps.Copy(all, object.Labels)
		}
	}
	return all
}

// Main is the Hardware that Git declares, or nil if there is no such machine.
func (m Machine) Main() *kube.Object {
	return cmp.Or(m.Hardware, m.Tinkerbell)
}

// Objects are those that exist, each before the one that it refers to.
func (m Machine) Objects() []*kube.Object {
	return slices.DeleteFunc([]*kube.Object{m.Hardware, m.Tinkerbell, m.BMC}, func(o *kube.Object) bool { return o == nil })
}

// From gathers the one machine that the objects stand for.
func From(namespace, name string, objects ...*kube.Object) Machine {
	all := Objects{}
	all.Add(objects...)
	return all.Machine(namespace, name)
}

// Objects are live or rendered objects, by name.
type Objects map[kube.Ref]*kube.Object

// Add adds the objects that are not nil.
func (o Objects) Add(objects ...*kube.Object) {
	for _, object := range objects {
		if object != nil {
			o[object.Ref()] = object
		}
	}
}

// Machine gathers the objects of one machine.
func (o Objects) Machine(namespace, name string) Machine {
	m := Machine{
		Namespace: namespace, Name: name,
		Hardware:   o[kube.Hardware.In(namespace, name)],
		Tinkerbell: o[tinkerbell.Hardware.In(namespace, name)],
	}
	if ref, has := tinkerbell.BMCRef(m.Tinkerbell); has {
		m.BMC = o[ref]
	}
	return m
}

// Machines returns every machine, in the order of namespaces and names.
func (o Objects) Machines() []Machine {
	names := map[kube.Ref]bool{}
	for ref := range o {
		if ref.Kind == kube.Hardware || ref.Kind == tinkerbell.Hardware {
			names[kube.Ref{Namespace: ref.Namespace, Name: ref.Name}] = true
		}
	}
	var machines []Machine
	for _, ref := range slices.SortedFunc(maps.Keys(names), kube.CompareRefs) {
		machines = append(machines, o.Machine(ref.Namespace, ref.Name))
	}
	return machines
}
