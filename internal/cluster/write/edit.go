// Package write makes a live object what Git says, and keeps the state that
// controllers hold in it. `wrought apply` and the controller both write here.
//
// [Prepare] works out what a server-side apply would change, without asking the
// server: it compares the two objects, and reads from the managed fields what
// would be removed. [Edit.Send] then applies on condition that the object is
// still the one that was read, so that a controller's write in between is a
// conflict and not a loss.
package write

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Manager is a field manager that applies on Git's behalf.
type Manager string

const (
	// Timoni is the manager that `wrought apply` shares with Timoni.
	Timoni Manager = "timoni"
	// Controller is the manager of `wrought controller`.
	Controller Manager = "wrought-controller"
)

// neverStored is a resource version that no object has. The server ignores it
// when it creates an object, and reports a conflict if one has appeared.
const neverStored = "1"

// Edit is the way from a live object to a desired one.
type Edit struct {
	// Live is nil if the object is to be created.
	Live *kube.Object
	// After is the object as the edit leaves it.
	After *kube.Object
	// Changes are the fields that differ.
	Changes []Change
	// Adopts says that the object was not applied from Git before.
	Adopts bool
	// Kept are the fields of an adopted object that Git lacks, and that stay.
	Kept []string
	// GitOps says that Flux or Argo CD has applied the object from Wrought's output.
	GitOps bool

	manager   Manager
	applied   kube.Object
	workflows []*kube.Object
	// handover is set if fields must change owners before the apply.
	handover []metav1.ManagedFieldsEntry
	needed   bool
}

// Needed reports whether there is anything to send.
func (e *Edit) Needed() bool { return e.needed }

// Prepare compares a desired object with the live one, which may be nil. The
// workflows are those for its machine.
func Prepare(manager Manager, desired, live *kube.Object, workflows ...*kube.Object) (*Edit, error) {
	edit := &Edit{Live: live, After: desired, manager: manager, applied: *desired, workflows: workflows}
	if live == nil {
		edit.applied.ResourceVersion, edit.needed = neverStored, true
		return edit, nil
	}
	if identical(desired, live) && onlyApplier(manager, live) {
		return edit, nil
	}
	edit.applied.Annotations = withApprovalRecord(desired, live)
	if err := edit.compare(); err != nil {
		return nil, fmt.Errorf("comparing %s: %w", live.Ref(), err)
	}
	return edit, nil
}

func identical(a, b *kube.Object) bool {
	return len(a.Spec) > 0 && bytes.Equal(a.Spec, b.Spec) && len(a.OwnerReferences)+len(b.OwnerReferences) == 0 &&
		maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}

func (e *Edit) compare() error {
	want, err := declared(&e.applied)
	if err != nil {
		return err
	}
	have, err := declared(e.Live)
	if err != nil {
		return err
	}
	owners, err := readOwners(e.manager, e.Live)
	if err != nil {
		return err
	}
	state := tinkerbell.StateOf(e.Live, e.workflows)
	state.Keep(&e.applied, want, have, func(path []string) bool { return owners.ours.Has(pathOf(path...)) })
	moved := owners.settle(want, have, state)

	differ := differ{state: state, defaults: !slices.Contains(machine.Kinds, e.Live.Ref().Kind)}
	after, _ := differ.merge(nil, want, have, owners.scope()).(tree)
	e.Changes, e.Adopts, e.Kept, e.GitOps = differ.changes, owners.adopting, owners.kept(state), owners.gitOps
	e.needed = len(e.Changes) > 0 || e.Adopts || owners.unsettled
	if !e.needed {
		e.After = e.Live
		return nil
	}

	if moved {
		if e.handover, err = owners.entries(); err != nil {
			return err
		}
	}
	e.applied.UID, e.applied.ResourceVersion = e.Live.UID, e.Live.ResourceVersion
	// Keep may have taken a label out.
	e.applied.Labels = maps.Clone(e.applied.Labels)
	maps.DeleteFunc(e.applied.Labels, func(key, _ string) bool { return !has(want, pathOf("metadata", "labels", key)) })
	result := e.applied
	e.After = &result
	if want["spec"] == nil {
		return nil
	}
	if e.applied.Spec, err = json.Marshal(want["spec"]); err != nil {
		return err
	}
	result.Spec, err = json.Marshal(after["spec"])
	return err
}

// declared returns the parts of an object that an apply can set.
func declared(object *kube.Object) (tree, error) {
	data, err := json.Marshal(&kube.Object{Spec: object.Spec, Other: object.Other, ObjectMeta: metav1.ObjectMeta{
		Labels: object.Labels, Annotations: object.Annotations, OwnerReferences: object.OwnerReferences,
	}})
	if err != nil {
		return nil, err
	}
	var parts tree
	return parts, kjson.UnmarshalCaseSensitivePreserveInts(data, &parts)
}

// Send makes the edit, if it is needed, and returns the object as it then is.
// After a conflict, read the object and Prepare again.
func (e *Edit) Send(ctx context.Context, client *kube.Client) (*kube.Object, error) {
	if !e.needed {
		return e.Live, nil
	}
	applied := e.applied
	if e.handover != nil {
		moved, err := client.Set(ctx, e.Live, string(e.manager), map[string]any{"/metadata/managedFields": e.handover})
		if err != nil {
			return nil, Censor(err, &e.applied, e.Live)
		}
		applied.ResourceVersion = moved.ResourceVersion
	}
	written, err := client.Apply(ctx, &applied, string(e.manager))
	if err != nil {
		return nil, Censor(err, &e.applied, e.Live)
	}
	if e.Live == nil || len(e.Live.ManagedFields) > 0 || len(written.ManagedFields) == 0 {
		return written, nil
	}
	// The server has only now given the old fields an owner, and one that Timoni absorbs.
	again, err := Prepare(e.manager, &applied, written, e.workflows...)
	if err != nil {
		return nil, err
	}
	return again.Send(ctx, client)
}
