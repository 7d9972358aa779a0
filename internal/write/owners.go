package write

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"wrought.dev/wrought/internal/kube"
)

const (
	// keeper owns what Git lacks and must not lose. Timoni does not absorb it.
	keeper = "wrought-kept"
	// firstOwner is given, by the server, the fields of an object that had no owners.
	firstOwner = "before-first-apply"
)

var lastAppliedPath = fieldpath.MakePathOrDie("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")

// role is what a manager's fields are to Git.
type role int

const (
	roleForeign role = iota
	roleOurs
	// rolePredecessor applied from Git before: the controller, or Timoni.
	rolePredecessor
	// roleByHand are the managers whose fields Timoni erases unless Git has them.
	roleByHand
	roleFirstOwner
	roleKeeper
)

func roleOf(manager Manager, entry metav1.ManagedFieldsEntry) role {
	name, applies := Manager(entry.Manager), entry.Operation == metav1.ManagedFieldsOperationApply
	switch {
	case entry.Subresource != "":
		return roleForeign
	case applies && name == manager:
		return roleOurs
	case applies && (name == Timoni || name == Controller):
		return rolePredecessor
	case strings.HasPrefix(entry.Manager, "kubectl") || name == "helm":
		return roleByHand
	case name == firstOwner:
		return roleFirstOwner
	case name == keeper:
		return roleKeeper
	}
	return roleForeign
}

// onlyApplier reports whether manager has applied the object, and no fields are
// waiting to change owners.
func onlyApplier(manager Manager, live *kube.Object) bool {
	applied := false
	for _, entry := range live.ManagedFields {
		switch roleOf(manager, entry) {
		case roleOurs:
			applied = true
		case rolePredecessor, roleFirstOwner, roleKeeper:
			return false
		}
	}
	return applied
}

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
func (o *owners) settle(want tree, state state) (moved bool) {
	o.ours = fieldpath.NewSet()
	for i, from := range o.all {
		if from.role == roleForeign {
			// Arming netboot takes the whole list, whose entries are still Git's to remove.
			if state.tinkerbell && !o.adopting && from.fields.Has(interfacesPath) && !has(want, interfacesPath) {
				o.all[i].fields, moved = from.fields.Difference(fieldpath.NewSet(interfacesPath)), true
				o.ours.Insert(interfacesPath)
			}
			continue
		}
		for path := range from.fields.All() {
			to := roleOurs
			if !has(want, path) && o.keeps(from.role, path, state) {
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

// keeps decides on a field that Git lacks.
func (o *owners) keeps(from role, path fieldpath.Path, state state) bool {
	switch {
	case state.holds(path):
		return true
	case from == roleOurs || from == rolePredecessor || path.Equals(lastAppliedPath):
		return false
	}
	// Once an object is Git's, what is added by hand is drift.
	return from != roleByHand || o.adopting || fieldName(path, 1) == "ownerReferences"
}

// kept names what an adoption leaves in place, apart from state.
func (o *owners) kept(state state) (names []string) {
	if !o.adopting {
		return nil
	}
	for path := range o.keepers.Leaves().All() {
		if !state.holds(path) && fieldName(path, 1) != "ownerReferences" {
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

// has reports whether there is a value at path.
func has(root any, path fieldpath.Path) bool {
	for _, step := range path {
		if root = child(root, step); root == nil {
			return false
		}
	}
	return true
}

func child(parent any, step fieldpath.PathElement) any {
	if step.FieldName != nil {
		return field[any](parent, *step.FieldName)
	}
	items, _ := parent.([]any)
	if at := slices.IndexFunc(items, func(item any) bool { return selects(step, item) }); at >= 0 {
		return items[at]
	}
	return nil
}

// selects reports whether a step of a path leads to a list's item.
func selects(step fieldpath.PathElement, item any) bool {
	if step.Key == nil {
		return step.Value != nil && value.Equals(*step.Value, value.NewValueInterface(item))
	}
	return !slices.ContainsFunc(*step.Key, func(key value.Field) bool {
		return !value.Equals(key.Value, value.NewValueInterface(field[any](item, key.Name)))
	})
}
