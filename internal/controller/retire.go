package controller

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
)

const (
	// retireFinalizer keeps a Hardware until its Tinkerbell objects have gone.
	retireFinalizer = "wrought.dev/retire"
	// claimedFinalizer keeps the BMC of a claimed machine, whose release powers it
	// off. A foreground deletion would otherwise collect the BMC at once.
	claimedFinalizer = "wrought.dev/claimed"
)

// retire lets a deleted Hardware go, once nobody claims the machine.
func (p *pass) retire(ctx context.Context) error {
	if !slices.Contains(p.Hardware.Finalizers, retireFinalizer) {
		return nil
	}
	if err := p.readAfresh(ctx); err != nil {
		return err
	}
	if slices.Contains(p.Hardware.Finalizers, metav1.FinalizerOrphanDependents) || p.Tinkerbell != nil && !p.owns(p.Tinkerbell) {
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
		if p.Claim() != nil {
			if err := p.guardBMC(ctx); err != nil {
				return err
			}
			return p.report(ctx, p.LastSync())
		}
		if p.Tinkerbell.DeletionTimestamp != nil {
			// Someone's finalizer holds it, and its MACs with it.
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

// readAfresh asks the server, since nothing is deleted on the word of a cache.
func (p *pass) readAfresh(ctx context.Context) (err error) {
	p.BMC = nil
	if p.Tinkerbell, err = p.client.Get(ctx, kube.TinkerbellHardware.In(p.Namespace, p.Name)); err != nil {
		return err
	}
	if ref, has := machine.BMCRef(p.Tinkerbell); has {
		p.BMC, err = p.client.Get(ctx, ref)
	}
	return err
}

func (p *pass) letGo(ctx context.Context) error {
	ctrllog.FromContext(ctx).Info("Retired")
	return p.setFinalizer(ctx, &p.Hardware, retireFinalizer, false)
}

// deleteBMCs deletes the machine's Rufio Machines but keep, which may be nil.
func (p *pass) deleteBMCs(ctx context.Context, keep *kube.Object) (err error) {
	for _, bmc := range p.store.find(kube.BMC, ownerKey(p.Hardware.UID)) {
		if keep != nil && keep.Name == bmc.Name {
			continue
		}
		if bmc.DeletionTimestamp == nil {
			if err := p.delete(ctx, bmc); err != nil {
				return err
			}
			if bmc, err = p.client.Get(ctx, bmc.Ref()); err != nil {
				return err
			}
		}
		if bmc != nil {
			if err := p.setFinalizer(ctx, &bmc, claimedFinalizer, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pass) delete(ctx context.Context, object *kube.Object) error {
	if err := p.client.Delete(ctx, object); err != nil {
		return err
	}
	ctrllog.FromContext(ctx).Info("Deleted", "target", object.Ref().String())
	return nil
}

// guardBMC puts claimedFinalizer on the BMC while the machine is claimed.
func (p *pass) guardBMC(ctx context.Context) error {
	claimed := p.Claim() != nil
	if !p.owns(p.BMC) || claimed && p.BMC.DeletionTimestamp != nil {
		return nil
	}
	return p.setFinalizer(ctx, &p.BMC, claimedFinalizer, claimed)
}

func (p *pass) setFinalizer(ctx context.Context, object **kube.Object, finalizer string, wanted bool) error {
	if slices.Contains((*object).Finalizers, finalizer) == wanted {
		return nil
	}
	finalizers := without((*object).Finalizers, finalizer)
	if wanted {
		finalizers = append(finalizers, finalizer)
	}
	return p.wrote(object)(p.client.SetMetadata(ctx, *object, name, "finalizers", finalizers))
}

func without(finalizers []string, unwanted ...string) []string {
	return slices.DeleteFunc(append([]string{}, finalizers...), func(f string) bool { return slices.Contains(unwanted, f) })
}
