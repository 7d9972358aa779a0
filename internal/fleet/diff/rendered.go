package diff

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/cluster/changes"
	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/guard"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
)

// addRendered lists what happens to the machines, and then the edits that show on none.
func (r *Report) addRendered(ctx context.Context, before, after machines, edits *edits) error {
	renamed := sets.New[string]()
	for _, rename := range findRenames(before, after) {
		rename.apply(before, after)
		renamed.Insert(rename.To)
		r.Rename, r.Guarded = append(r.Rename, rename), append(r.Guarded, rename.To)
	}
	r.Counts.Rename = len(r.Rename)
	for _, name := range sets.List(sets.KeySet(before).SymmetricDifference(sets.KeySet(after))) {
		r.note(values.Part{Section: values.Machines, Name: name}, after[name] != nil)
	}

	revisions, err := revise(ctx, before, after)
	if err != nil {
		return err
	}
	levels, err := guard.Levels(ctx, revisions)
	if err != nil {
		return err
	}
	// shown has the fields that change on the machines that each edited part reaches.
	shown := map[values.Part]sets.Set[string]{}
	for _, edit := range edits.all {
		shown[edit.Part] = sets.New[string]()
	}
	for i, revision := range revisions {
		name := revision.After.Name
		for j, change := range revision.Changes {
			for _, part := range edits.reached[name] {
				shown[part].Insert(change.Field)
			}
			if field, ok := inValues(change, revision.Changes); ok {
				field.Guarded = levels[i][j]
				r.grouper.Add(values.Machines, name, field)
			}
		}
		if renamed.Has(name) {
			continue
		}
		r.Counts.Change++
		if worst := slices.Max(levels[i]); worst != guard.Harmless && delivery.Approved(&revision.Before.ObjectMeta, &revision.After.ObjectMeta) {
			r.Approved = append(r.Approved, name)
		} else if worst == guard.Always {
			r.Guarded = append(r.Guarded, name)
		}
	}

	for _, edit := range edits.all {
		if edit.Section != values.Machines {
			r.addShared(edit, shown[edit.Part].UnsortedList())
		}
	}
	return nil
}

// addShared lists an edit of the settings, a model, a pool or a network, less the fields
// that are shown on its machines.
func (r *Report) addShared(edit edit, shown []string) {
	if edit.added || edit.removed {
		r.note(edit.Part, edit.added)
	}
	for _, change := range edit.changes {
		if !slices.ContainsFunc(shown, func(field string) bool {
			return strings.HasSuffix(field, "."+change.Field) || strings.HasSuffix(field, "-"+change.Field)
		}) {
			r.grouper.Add(edit.Section, edit.Name, changes.FieldOf("", change))
		}
	}
}

// revise returns the machines that both versions have, and that differ.
func revise(ctx context.Context, before, after machines) ([]guard.Revision, error) {
	names := slices.DeleteFunc(after.names(), func(name string) bool { return before[name] == nil })
	revisions := make([]guard.Revision, len(names))
	err := parallel.Each(ctx, len(names), func(i int) (err error) {
		old, next, revision := before[names[i]], after[names[i]], &revisions[i]
		if revision.Changes = write.Compare(old, next); len(revision.Changes) == 0 {
			return nil
		}
		if revision.Before, err = kube.FromContent(old); err == nil {
			revision.After, err = kube.FromContent(next)
		}
		return err
	})
	return slices.DeleteFunc(revisions, func(r guard.Revision) bool { return len(r.Changes) == 0 }), err
}

// inValues names a change of a Hardware as the values do. It is false for a change that
// only follows from one of the others.
func inValues(change write.Change, others []write.Change) (field changes.Field, ok bool) {
	field, path := changes.FieldOf("", change), change.Path()
	_, field.Path, _ = strings.Cut(change.Field, ".")
	if path[0] == "metadata" {
		name, isOurs := strings.CutPrefix(path[len(path)-1], "wrought.dev/")
		if own, known := ownMetadata[name]; isOurs && known {
			field.Path = own
		}
		return field, field.Path != ""
	}
	if change.Field == "spec.instance.outOfService" {
		field.Path = "outOfService"
	} else if len(path) > 2 {
		field.Part = path[1]
	}

	// Hardware has a network's settings beside each address, and the values only the address.
	if len(path) > 6 && path[2] == "interfaces" && path[4] == "addresses" {
		address := strings.Join(path[:6], ".") + ".address"
		if change.Field == address {
			field.Path = strings.TrimSuffix(field.Path, ".address")
			return field, true
		}
		return field, !slices.ContainsFunc(others, func(c write.Change) bool { return c.Field == address && (c.Old == nil || c.New == nil) })
	}
	return field, true
}

// ownMetadata are the fields behind Wrought's labels and annotations. The rack and the site
// are attributes too.
var ownMetadata = map[string]string{"model": "model", "pool": "pool", "approve": "approve", "pool-approve": "pool.approve", "rack": "", "site": ""}
