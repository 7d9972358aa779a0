// Package guard judges a change to a machine in use. It compares the objects as
// they are with the objects as they would be written, so the verdict is the same
// wherever a change comes from. `wrought apply` and the controller both ask here,
// and the validating policy in templates/setup follows the same declarations.
package guard

import (
	"slices"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Verdict is what a write would do that a machine in use may not be able to take.
type Verdict struct {
	// Changes are the guarded changes. Those in the values' own names come first.
	Changes []write.Change
	// Approved says that each object that changes brings a new approval.
	Approved bool

	before, after machine.Machine
}

// Refuses reports whether the write must not be made while the machine is in use.
func (v Verdict) Refuses() bool { return len(v.Changes) > 0 && !v.Approved }

// Judge compares a machine's Tinkerbell objects before and after a write. Creating
// an object is never guarded.
func Judge(before, after machine.Machine, use tinkerbell.Use) Verdict {
	before.Hardware, after.Hardware = nil, nil
	v := Verdict{Approved: true, before: before, after: after}
	for _, pair := range [][2]*kube.Object{{before.Tinkerbell, after.Tinkerbell}, {before.BMC, after.BMC}} {
		old, next := pair[0], pair[1]
		if old == nil || next == nil || old == next || old.Name != next.Name {
			continue
		}
		if changes := slices.Concat(carriedChanges(old, next), specChanges(old, next, use)); len(changes) > 0 {
			v.Changes = append(v.Changes, changes...)
			v.Approved = v.Approved && delivery.Approved(&old.ObjectMeta, &next.ObjectMeta)
		}
	}
	return v
}

func specChanges(before, after *kube.Object, use tinkerbell.Use) []write.Change {
	spec := func(object *kube.Object) map[string]any { return map[string]any{"spec": write.DecodeTree(object.Spec)} }
	return slices.DeleteFunc(write.Compare(spec(before), spec(after)), func(c write.Change) bool {
		return c.Empty() || tinkerbell.Harmless(c.Field, c.Old, c.New, before, after, use)
	})
}

// carriedChanges are the changes that show in the annotations.
func carriedChanges(before, after *kube.Object) (changes []write.Change) {
	keys := tinkerbell.Keys()
	if old, next := tinkerbell.NetbootPolicy(before), tinkerbell.NetbootPolicy(after); old != next {
		changes = append(changes, write.Change{Field: "instance.netboot.policy", Old: orOnDemand(old), New: orOnDemand(next)})
	}
	if old, next := before.Annotations[keys.Carried], after.Annotations[keys.Carried]; old != "" && old != next {
		facts := write.Compare(write.DecodeTree([]byte(old)), write.DecodeTree([]byte(next)))
		changes = append(changes, slices.DeleteFunc(facts, func(c write.Change) bool { return tinkerbell.HarmlessFact(c.Path()) })...)
	}
	if old := before.Annotations[keys.Digest]; len(changes) == 0 && old != "" && old != after.Annotations[keys.Digest] {
		// The digest covers nothing else.
		changes = append(changes, write.Change{Field: "instance.tinkerbell.machine.connection"})
	}
	return changes
}

func orOnDemand(policy string) string {
	if policy == "" {
		return "onDemand"
	}
	return policy
}

// Prepare works out the edits of the wanted Hardware and BMC, in that order, and the
// machine as they would leave it.
func Prepare(manager write.Manager, have, want machine.Machine) (edits []*write.Edit, after machine.Machine, err error) {
	after = want
	// Rufio collects an inventory only if the Hardware is there before the BMC.
	for _, step := range []struct {
		live  *kube.Object
		place **kube.Object
	}{{have.Tinkerbell, &after.Tinkerbell}, {have.BMC, &after.BMC}} {
		if *step.place == nil {
			continue
		}
		if step.live != nil && step.live.Name != (*step.place).Name {
			step.live = nil
		}
		edit, err := write.Prepare(manager, *step.place, step.live, have.Workflows...)
		if err != nil {
			return nil, after, err
		}
		edits, *step.place = append(edits, edit), edit.After
	}
	return edits, after, nil
}
