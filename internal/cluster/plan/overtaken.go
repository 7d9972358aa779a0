package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/fleet/parallel"
	"wrought.dev/wrought/internal/tinkerbell"
)

// ErrOvertaken marks the error of an apply that has met another with other values.
var ErrOvertaken = errors.New("overtaken by another apply")

func overtaken(ref kube.Ref) error {
	return fmt.Errorf("%w, which has written other values to %s; find out which values are right, and apply those again", ErrOvertaken, ref)
}

// checkOvertaken fails if a task that was planned again would undo another apply.
// An object may be as the earlier task read it or as that task wrote it.
func checkOvertaken(earlier, again *Task) error {
	for _, edit := range again.Edits {
		ref := edit.After.Ref()
		undoes, err := edit.UndoesAnApply(earlier.read[ref])
		if written := earlier.written(ref); undoes && written != nil {
			undoes, err = edit.UndoesAnApply(written)
		}
		if err != nil {
			return err
		}
		if undoes {
			return overtaken(ref)
		}
	}
	return nil
}

func (t *Task) written(ref kube.Ref) *kube.Object {
	if at := slices.IndexFunc(t.Edits, func(edit *write.Edit) bool { return edit.After.Ref() == ref }); at >= 0 {
		return t.Edits[at].After
	}
	return nil
}

// Confirm lists the fleet after an apply, and fails if another apply has changed it
// meanwhile. Two applies that change different machines meet no conflict, but the
// later one sees the other's work here.
func (p *Plan) Confirm(ctx context.Context, client *kube.Client) error {
	// Two applies that only create either conflict, or equal one after the other.
	updates := func(t *Task) bool {
		return slices.ContainsFunc(t.Edits, func(e *write.Edit) bool { return e.Live != nil }) || t.Writes() > len(t.Edits)
	}
	if len(p.Machines) == 0 || !slices.ContainsFunc(slices.Concat(p.Machines, p.Retired), updates) {
		return nil
	}
	kinds := map[kube.Kind]bool{}
	for ref := range p.desired {
		kinds[ref.Kind] = true
	}
	now, err := machine.List(ctx, func(ctx context.Context, kind kube.Kind) ([]*kube.Object, error) {
		if !kinds[kind] {
			return nil, nil
		}
		return client.List(ctx, kind, p.Fleet.Namespace, "")
	})
	if err != nil || len(now.Unlisted) > 0 {
		return err
	}
	return parallel.Each(ctx, len(p.Machines), func(i int) error { return p.confirm(p.Machines[i], now.Objects) })
}

func (p *Plan) confirm(task *Task, now machine.Objects) error {
	for _, desired := range p.desired.Machine(p.Fleet.Namespace, task.Name).Objects() {
		ref := desired.Ref()
		read, live, expected := task.read[ref], now[ref], task.written(ref)
		switch {
		case live == nil:
			return overtaken(ref)
		case expected == nil && read.ResourceVersion == live.ResourceVersion:
			continue
		case expected == nil:
			expected = read
		}
		edit, err := write.Prepare(write.Timoni, desired, live, p.workflows.of(now[tinkerbell.Hardware.In(ref.Namespace, task.Name)])...)
		if err != nil {
			return err
		}
		if undoes, err := edit.UndoesAnApply(expected); undoes {
			return overtaken(ref)
		} else if err != nil {
			return err
		}
	}
	return nil
}
