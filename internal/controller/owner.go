package controller

import (
	"context"
	"maps"
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
)

// claimedFinalizer is on a claimed machine's BMC that still has an owner reference.
const claimedFinalizer = "wrought.dev/claimed"

// dropOwnerReferences migrates stored objects to machine.OwnerAnnotation. It comes
// first, since a machine that cannot be synced needs it too.
func (p *reconciliation) dropOwnerReferences(ctx context.Context) error {
	for _, place := range []**kube.Object{&p.Tinkerbell, &p.BMC} {
		if object := *place; object != nil && slices.ContainsFunc(object.OwnerReferences, machine.RefersToHardware) {
			if err := p.wrote(place)(setOwner(ctx, p.client, object, machine.Controlled(object))); err != nil {
				return err
			}
		}
	}
	return nil
}

// setOwner names an object's owner, or none, and removes all else that ties it to
// the controller.
func setOwner(ctx context.Context, client *kube.Client, object *kube.Object, owner *machine.Owner) (*kube.Object, error) {
	annotations := map[string]string{}
	maps.Copy(annotations, object.Annotations)
	if delete(annotations, machine.OwnerAnnotation); owner != nil {
		annotations[machine.OwnerAnnotation] = owner.String()
	}
	return client.Set(ctx, object, name, map[string]any{
		"/metadata/annotations":     annotations,
		"/metadata/ownerReferences": slices.DeleteFunc(slices.Clone(object.OwnerReferences), machine.RefersToHardware),
		"/metadata/finalizers":      without(object.Finalizers, retireFinalizer, claimedFinalizer),
	})
}
