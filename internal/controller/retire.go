package controller

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// retireFinalizer keeps a Hardware until its Tinkerbell objects have gone.
const retireFinalizer = "wrought.dev/retire"

// retire lets a deleted Hardware go, once the machine is free.
func (p *reconciliation) retire(ctx context.Context) error {
	if !slices.Contains(p.Hardware.Finalizers, retireFinalizer) {
		return nil
	}
	if err := p.readAfresh(ctx); err != nil {
		return err
	}

	// Whoever deletes the CRD removes Wrought, and not the machines.
	crd, err := p.client.Get(ctx, kube.CRD.In("", kube.Hardware.String()))
	if err != nil {
		return err
	}
	uninstalling := crd == nil || crd.DeletionTimestamp != nil
	if uninstalling || slices.Contains(p.Hardware.Finalizers, metav1.FinalizerOrphanDependents) || p.Tinkerbell != nil && !p.owns(p.Tinkerbell) {
		for _, stays := range []*kube.Object{p.Tinkerbell, p.BMC} {
			if stays != nil && !p.controlledElsewhere(stays) {
				if err := detach(ctx, p.client, stays.Ref()); err != nil {
					return err
				}
			}
		}
		return p.letGo(ctx)
	}

	if p.Tinkerbell != nil {
		// Someone's finalizer may hold a deleted one, and its MACs with it.
		if p.Use().InUse() || p.Tinkerbell.DeletionTimestamp != nil {
			return p.report(ctx, p.LastSync())
		}
		// The event of this deletion brings the machine back here.
		return p.delete(ctx, p.Tinkerbell)
	}
	if err := p.deleteBMCs(ctx, nil); err != nil {
		return err
	}
	return p.letGo(ctx)
}

// readAfresh asks the server, since a cache may not show the newest claim.
func (p *reconciliation) readAfresh(ctx context.Context) (err error) {
	p.BMC = nil
	if p.Tinkerbell, err = p.client.Get(ctx, tinkerbell.Hardware.In(p.Namespace, p.Name)); err != nil {
		return err
	}
	p.Workflows = p.store.workflowsOf(p.Tinkerbell)
	if ref, has := tinkerbell.BMCRef(p.Tinkerbell); has {
		p.BMC, err = p.client.Get(ctx, ref)
	}
	return err
}

func (p *reconciliation) letGo(ctx context.Context) error {
	ctrllog.FromContext(ctx).Info("Retired")
	return p.setFinalizer(ctx, &p.Hardware, retireFinalizer, false)
}

// deleteBMCs deletes the machine's Rufio Machines but keep, which may be nil.
func (p *reconciliation) deleteBMCs(ctx context.Context, keep *kube.Object) error {
	for _, bmc := range p.store.find(tinkerbell.BMC, ownedBy(p.Hardware.UID)) {
		if (keep == nil || keep.Name != bmc.Name) && bmc.DeletionTimestamp == nil {
			if err := p.delete(ctx, bmc); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *reconciliation) delete(ctx context.Context, object *kube.Object) error {
	if err := p.client.Delete(ctx, object); err != nil {
		return err
	}
	ctrllog.FromContext(ctx).Info("Deleted", "target", object.Ref().String())
	return nil
}

func (p *reconciliation) setFinalizer(ctx context.Context, object **kube.Object, finalizer string, wanted bool) error {
	if slices.Contains((*object).Finalizers, finalizer) == wanted {
		return nil
	}
	finalizers := without((*object).Finalizers, finalizer)
	if wanted {
		finalizers = append(finalizers, finalizer)
	}
	return p.wrote(object)(p.client.Set(ctx, *object, name, map[string]any{"/metadata/finalizers": finalizers}))
}

func without(finalizers []string, unwanted ...string) []string {
	return slices.DeleteFunc(append([]string{}, finalizers...), func(f string) bool { return slices.Contains(unwanted, f) })
}
