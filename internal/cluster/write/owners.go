package write

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

var (
	lastAppliedPath = pathOf("metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	instancePath    = pathOf("metadata", "labels", machine.InstanceLabel)
)

type owner struct {
	metav1.ManagedFieldsEntry
	role   role
	fields *fieldpath.Set
}

// owners are an object's managed fields.
type owners struct {
	manager    Manager
	apiVersion string
	all        []owner
	// ours and keepers are the fields of manager and of keeper.
	ours, keepers *fieldpath.Set

	adopting bool
	// gitOps says that Flux or Argo CD is a predecessor.
	gitOps bool
	// lastApplied is what it applied, if it did so client-side. It then owns the
	// server's defaults as well.
	lastApplied tree
	// unsettled says that fields must change owners even if no value changes.
	unsettled bool
}

func readOwners(manager Manager, live *kube.Object) (*owners, error) {
	o := &owners{manager: manager, apiVersion: live.APIVersion, ours: fieldpath.NewSet(), keepers: fieldpath.NewSet(), adopting: true}
	for _, entry := range live.ManagedFields {
		next := owner{entry, roleOf(manager, entry), fieldpath.NewSet()}
		if entry.FieldsV1 != nil && entry.Subresource != "status" {
			if err := next.fields.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
				return nil, err
			}
		}
		if delivery.IsGitOps(entry.Manager) && next.fields.Has(instancePath) {
			next.role, o.gitOps = rolePredecessor, true
			o.lastApplied = DecodeTree([]byte(live.Annotations[corev1.LastAppliedConfigAnnotation]))
		}
		if next.role == roleOurs {
			o.ours = next.fields
		}
		o.adopting = o.adopting && next.role != roleOurs && next.role != rolePredecessor
		o.all = append(o.all, next)
	}
	return o, nil
}

// settle gives each field that is not foreign to one of two owners: to ours, so
// that the apply sets or removes it, or to the keeper. It reports any move.
func (o *owners) settle(want, have tree, state tinkerbell.State) (moved bool) {
	// The apply removes these, whoever owns them.
	unwanted := formerOwnersMarks(want, have)
	for _, names := range state.Shared() {
		if path := pathOf(names...); !o.adopting && has(have, path) && !has(want, path) {
			unwanted.Insert(path)
		}
	}
	o.ours, moved = unwanted.Union(fieldpath.NewSet()), !unwanted.Difference(o.ours).Empty()
	for i, from := range o.all {
		if from.fields = from.fields.Difference(unwanted); !from.fields.Equals(o.all[i].fields) {
			o.all[i].fields, moved = from.fields, moved || from.role != roleOurs
		}
		if from.role == roleForeign {
			continue
		}
		for path := range from.fields.All() {
			to := roleOurs
			if !has(want, path) && (o.keeps(from.role, path, state) || o.holdsOthers(from, path, state)) {
				to = roleKeeper
				o.keepers.Insert(path)
			} else {
				o.ours.Insert(path)
			}
			moved = moved || to != from.role
			o.unsettled = o.unsettled || to != from.role && from.role != roleByHand
		}
	}
	return moved
}

// formerOwnersMarks are the labels and annotations by which another tool, or the
// controller, would go on counting the object as its own.
func formerOwnersMarks(want, have tree) *fieldpath.Set {
	marks := fieldpath.NewSet()
	for _, part := range []string{"labels", "annotations"} {
		keys, _ := valueAt(have, pathOf("metadata", part)).(tree)
		for key := range keys {
			if path := pathOf("metadata", part, key); (delivery.IsTrackingMark(key) || key == machine.OwnerAnnotation) && !has(want, path) {
				marks.Insert(path)
			}
		}
	}
	return marks
}

// keeps decides on a field that Git lacks.
func (o *owners) keeps(from role, path fieldpath.Path, state tinkerbell.State) bool {
	switch {
	case isState(path, state):
		return true
	case from == roleOurs || path.Equals(lastAppliedPath):
		return false
	case from == rolePredecessor:
		return o.lastApplied != nil && !has(o.lastApplied, path)
	case tinkerbell.IsSteering(metadataKey(path)):
		return true
	}
	// Once an object is Git's, what is added by hand is drift.
	return from != roleByHand || o.adopting || fieldName(path, 1) == "ownerReferences"
}

// holdsOthers reports whether a struct that an update created has fields that stay.
// An update owns each struct that it creates, where an apply owns only a map's entries.
func (o *owners) holdsOthers(creator owner, path fieldpath.Path, state tinkerbell.State) bool {
	if creator.Operation != metav1.ManagedFieldsOperationUpdate {
		return false
	}
	for _, other := range o.all {
		below := other.fields
		for _, step := range path {
			below = below.WithPrefix(step)
		}
		for rest := range below.All() {
			if other.role == roleForeign || o.keeps(other.role, slices.Concat(path, rest), state) {
				return true
			}
		}
	}
	return false
}

// kept names what an adoption leaves in place, apart from state.
func (o *owners) kept(state tinkerbell.State) (names []string) {
	if !o.adopting {
		return nil
	}
	for path := range o.keepers.Leaves().All() {
		if !isState(path, state) && fieldName(path, 1) != "ownerReferences" {
			names = append(names, pathName(path))
		}
	}
	slices.Sort(names)
	return names
}

func (o *owners) scope() scope {
	others := o.keepers
	for _, owner := range o.all {
		if owner.role == roleForeign {
			others = others.Union(owner.fields)
		}
	}
	return scope{ours: o.ours, others: others}
}

// entries returns the managed fields as settle left them.
func (o *owners) entries() ([]metav1.ManagedFieldsEntry, error) {
	settled := func(manager string, operation metav1.ManagedFieldsOperationType, fields *fieldpath.Set) owner {
		return owner{fields: fields, ManagedFieldsEntry: metav1.ManagedFieldsEntry{
			Manager: manager, Operation: operation, APIVersion: o.apiVersion, FieldsType: "FieldsV1", Time: new(metav1.Now()),
		}}
	}
	var entries []metav1.ManagedFieldsEntry
	for _, owner := range slices.Concat(o.all, []owner{
		settled(string(o.manager), metav1.ManagedFieldsOperationApply, o.ours),
		settled(keeper, metav1.ManagedFieldsOperationUpdate, o.keepers),
	}) {
		if owner.role != roleForeign || owner.Subresource == "" && owner.fields.Empty() {
			continue
		}
		if owner.Subresource == "" {
			fields, err := owner.fields.ToJSON()
			if err != nil {
				return nil, err
			}
			owner.FieldsV1 = metav1.NewFieldsV1(string(fields))
		}
		entries = append(entries, owner.ManagedFieldsEntry)
	}
	return entries, nil
}

// isState reports whether a field is a controller's, whoever wrote it.
func isState(path fieldpath.Path, state tinkerbell.State) bool {
	return fieldName(path, 0) == "metadata" && fieldName(path, 1) == "finalizers" || state.Has(namesOf(path))
}
