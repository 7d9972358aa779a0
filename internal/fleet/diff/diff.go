// Package diff says what a change of the values does to the machines, without a cluster.
//
// [Between] compares the two versions as they are written, and renders only the machines
// that an edit can reach. It then compares their Wrought Hardware, whose fields have
// the values' names, and has the guard judge each change.
package diff

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/cluster/changes"
	"wrought.dev/wrought/internal/cluster/guard"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/fleet/values"
)

// Report is a diff as it is shown. It holds no user data.
type Report struct {
	Add    []changes.Object `json:"add"`
	Remove []changes.Object `json:"remove"`
	Rename []Rename         `json:"rename"`
	Change []changes.Group  `json:"change"`
	// Guarded are the machines that could not take their change while in use: it is a
	// rename, or is always guarded and has no new approval.
	Guarded []string `json:"guarded"`
	// Approved are the machines whose guarded changes come with a new approval.
	Approved []string `json:"approved"`
	Notes    []string `json:"notes"`
	Counts   Counts   `json:"counts"`

	grouper changes.Grouper
}

// Counts are numbers of machines. One that is renamed does not also count as changed.
type Counts struct {
	Add       int `json:"add"`
	Change    int `json:"change"`
	Rename    int `json:"rename"`
	Remove    int `json:"remove"`
	Unchanged int `json:"unchanged"`
}

// HasChanges reports whether the two versions differ in more than their spelling.
func (r *Report) HasChanges() bool {
	return len(r.Add)+len(r.Remove)+len(r.Rename)+len(r.Change) > 0
}

// Between compares two versions of a fleet, and uses both up. Mistakes that it meets in
// head are returned as a finding.List.
func Between(ctx context.Context, base, head *values.Values) (*Report, error) {
	if base.Partial {
		return nil, fmt.Errorf("the base cannot be read:\n%s", base.Findings(nil).Error())
	}
	total, edits := head.MachineCount(), compareWritten(base.Tree, head.Tree)
	var (
		hardware [2]machines
		failures [2]error
	)
	err := parallel.Each(ctx, 2, func(i int) error {
		hardware[i], failures[i] = render(ctx, []*values.Values{base, head}[i], edits)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if failures[1] != nil {
		return nil, failures[1]
	}

	r := &Report{Add: []changes.Object{}, Remove: []changes.Object{}, Rename: []Rename{}, Guarded: []string{}, Approved: []string{}, Notes: []string{}}
	if _, mistaken := errors.AsType[finding.List](failures[0]); mistaken {
		// The change that mends them must not fail.
		r.addUnrendered(edits)
	} else if failures[0] != nil {
		return nil, failures[0]
	} else if err := r.addRendered(ctx, hardware[0], hardware[1], edits); err != nil {
		return nil, err
	}
	slices.Sort(r.Guarded)
	r.Change = r.grouper.Groups()
	r.Counts.Unchanged = total - r.Counts.Add - r.Counts.Change - r.Counts.Rename
	return r, nil
}

// machines are Wrought's Hardware by name.
type machines map[string]module.Object

func (m machines) names() []string { return slices.Sorted(maps.Keys(m)) }

// render gives the machines that the edits reach.
func render(ctx context.Context, v *values.Values, edits *edits) (machines, error) {
	v.KeepMachines(edits.reaches)
	objects, err := fleet.Hardware(ctx, v, func(o module.Object) (module.Object, error) { return o, nil })
	hardware := machines{}
	for _, object := range objects {
		hardware[values.Get[string](object, "metadata", "name")] = object
	}
	return hardware, err
}

// note lists a part that only one version has.
func (r *Report) note(part values.Part, added bool) {
	list, count := &r.Remove, &r.Counts.Remove
	if added {
		list, count = &r.Add, &r.Counts.Add
	}
	*list = append(*list, changes.Object{Resource: part.Section, Name: part.Name})
	if part.Section == values.Machines {
		*count++
	}
}

// addUnrendered lists the edits as they are written. Their values are left out, since a
// mistake may have put a secret in any field.
func (r *Report) addUnrendered(edits *edits) {
	r.Notes = append(r.Notes, "the base has mistakes, so this names the edited fields only, and takes each for guarded")
	for _, edit := range edits.all {
		if edit.added || edit.removed {
			r.note(edit.Part, edit.added)
			continue
		}
		for _, change := range edit.changes {
			field := changes.FieldOf("", change).Hide()
			field.Guarded = guard.Always
			r.grouper.Add(edit.Section, edit.Name, field)
		}
	}
	for _, name := range edits.reachedInBoth {
		r.Guarded = append(r.Guarded, name)
		r.Counts.Change++
	}
}
