package write

import (
	"reflect"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// UndoesAnApply reports whether the edit would undo what another apply has written
// since the object was as earlier, which is nil if it did not exist. A controller's
// write, or one by hand, does not count.
func (e *Edit) UndoesAnApply(earlier *kube.Object) (bool, error) {
	if e.Live == nil || len(e.Changes) == 0 {
		return false, nil
	}
	owners, err := readOwners(e.manager, e.Live)
	if err != nil || earlier == nil {
		return err == nil && !owners.ours.Empty(), err
	}
	before, err := declared(earlier)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(e.Changes, func(c Change) bool {
		if reflect.DeepEqual(valueAt(before, c.path), c.Old) || tinkerbell.IsSteering(metadataKey(c.path)) {
			return false
		}
		// A field that was removed has no owner, unless it was in a list that has one.
		return covers(owners.ours, c.path) || c.Old == nil && !slices.ContainsFunc(owners.all, func(o owner) bool { return covers(o.fields, c.path) })
	}), nil
}

// covers reports whether a set has a field, or a list or struct around it as a whole.
func covers(set *fieldpath.Set, path fieldpath.Path) bool {
	leaves := set.Leaves()
	for length := range len(path) {
		if leaves.Has(path[:length+1]) {
			return true
		}
	}
	return false
}
