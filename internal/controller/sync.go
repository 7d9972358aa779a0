package controller

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/guard"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/tinkerbell"
)

// sync makes Tinkerbell's objects what the Hardware says, or returns an unsynced.
func (p *reconciliation) sync(ctx context.Context) error {
	key := keyOf(p.Hardware)
	if last, _ := p.settled.Load(key); last == p.fingerprint() {
		return nil
	}
	p.settled.Delete(key)
	if !p.store.watches(tinkerbell.Hardware) {
		return missing(tinkerbell.Hardware)
	}
	if err := p.checkTinkerbellName(); err != nil {
		p.Tinkerbell, p.BMC = nil, nil
		return err
	}
	want, err := p.mapper.objectsFor(ctx, p.Hardware)
	if err != nil {
		return err
	}
	liveBMC, err := p.liveBMC(want.BMC)
	if err != nil {
		return err
	}
	have := p.Machine
	have.BMC = liveBMC
	edits, after, err := guard.Prepare(write.Controller, have, want)
	if err != nil {
		return err
	}
	if err := p.checkUse(after); err != nil {
		return err
	}
	if err := p.reservations.reserve(p.Machine, want); err != nil {
		return err
	}

	// The finalizer comes first, so that no object is ever kept without it.
	if err := p.setFinalizer(ctx, &p.Hardware, retireFinalizer, true); err != nil {
		return err
	}
	for i, edit := range edits {
		if err := p.send(ctx, edit, []**kube.Object{&p.Tinkerbell, &liveBMC}[i]); err != nil {
			return err
		}
	}
	p.Workflows = p.store.workflowsOf(p.Tinkerbell)
	if p.BMC = liveBMC; want.BMC == nil {
		// It may refer to a BMC that someone else keeps.
		p.BMC = p.store.bmcOf(p.Tinkerbell)
	}
	if err := p.deleteBMCs(ctx, p.BMC); err != nil {
		return err
	}
	p.settled.Store(key, p.fingerprint())
	return nil
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint changes with all that a sync depends on.
func (p *reconciliation) fingerprint() uint64 {
	h := p.Hardware
	text := fmt.Sprintf("%s %d %q %q %q", h.UID, h.Generation, h.Labels, h.Annotations, h.Finalizers)
	for _, object := range slices.Concat(p.Objects()[1:], p.Workflows) {
		text += " " + object.ResourceVersion
	}
	return maphash.String(fingerprintSeed, text)
}

// checkUse holds a guarded change back from a machine in use.
func (p *reconciliation) checkUse(after machine.Machine) error {
	use := p.InUseAs()
	if use == "" {
		return nil
	}
	if verdict := guard.Judge(p.Machine, after, p.Use()); verdict.Refuses() {
		return unsynced{machine.ReasonHeld, fmt.Sprintf("it is %s, and %s; that waits until it is free, or has a new approve text in the values", use, verdict)}
	}
	return nil
}

// keepDisarmed upholds the policy never, and outOfService, on a machine that cannot be synced.
func (p *reconciliation) keepDisarmed(ctx context.Context) error {
	if !p.owns(p.Tinkerbell) {
		return nil
	}
	disarmed := tinkerbell.Disarming(p.Tinkerbell)
	if len(disarmed) == 0 {
		return nil
	}
	return p.wrote(&p.Tinkerbell)(p.client.Set(ctx, p.Tinkerbell, name, disarmed))
}

func missing(kind kube.Kind) error {
	return unsynced{reasonMissing, fmt.Sprintf("the cluster has no CRD %s; install Tinkerbell", kind)}
}

func taken(object *kube.Object, why string) error {
	return unsynced{reasonTaken, fmt.Sprintf("%s exists and is not adopted, since %s", object.Ref(), why)}
}

// controlledElsewhere reports whether an object has another controller. A
// Hardware of this name with another UID is this machine before a restore.
func (p *reconciliation) controlledElsewhere(object *kube.Object) bool {
	if owner := machine.Controlled(object); owner != nil {
		return owner.Name != p.Name
	}
	return metav1.GetControllerOfNoCopy(object) != nil
}

func (p *reconciliation) checkTinkerbellName() error {
	switch {
	case p.Tinkerbell == nil:
	case p.controlledElsewhere(p.Tinkerbell):
		return taken(p.Tinkerbell, "it has another owner")
	case p.NameTaken():
		return taken(p.Tinkerbell, "its MACs do not match")
	}
	return nil
}

// liveBMC returns the object that is in the place of the wanted BMC, or nil.
func (p *reconciliation) liveBMC(want *kube.Object) (*kube.Object, error) {
	if want == nil {
		return nil, nil
	}
	if !p.store.watches(tinkerbell.BMC) {
		return nil, missing(tinkerbell.BMC)
	}
	live := p.store.get(want.Ref())
	if live == nil || p.owns(live) {
		return live, nil
	}
	p.waiting.add(keyOf(p.Hardware), keyOf(live))
	referred := p.BMC != nil && p.BMC.Name == live.Name
	switch {
	case p.controlledElsewhere(live):
		return nil, taken(live, "it has another owner")
	case !referred && machine.IdentityOf(live).BMC.String() != machine.IdentityOf(want).BMC.String():
		return nil, taken(live, "it is another BMC")
	}
	return live, nil
}

func (p *reconciliation) send(ctx context.Context, edit *write.Edit, live **kube.Object) error {
	if !edit.Needed() {
		return nil
	}
	want := edit.After
	switch err := p.wrote(live)(edit.Send(ctx, p.client)); {
	case err == nil:
	case apierrors.IsNotFound(err):
		return missing(want.Ref().Kind)
	case kube.UnknownField(err):
		return unsynced{reasonTooOld, fmt.Sprintf("upgrade Tinkerbell (%s is the oldest release that works): %v", tinkerbell.OldestRelease, err)}
	case apierrors.IsConflict(err), apierrors.IsTooManyRequests(err), errors.Is(err, kube.ErrUnreachable), ctx.Err() != nil:
		return err
	default:
		return unsynced{reasonRefused, err.Error()}
	}

	if edit.Live != nil {
		if tool := delivery.Tracker(&edit.Live.ObjectMeta, &want.ObjectMeta); tool != nil {
			p.warn("Takeover", fmt.Sprintf("%s was tracked by %s, which can still undo or delete it; %s", want.Ref(), tool.Name, tool.LetGo))
		}
	}

	// Only the names of the fields are logged, never their values.
	var fields []string
	for _, change := range edit.Changes {
		fields = append(fields, change.Field)
	}
	ctrllog.FromContext(ctx).Info("Applied", "target", want.Ref().String(), "created", edit.Live == nil, "adopted", edit.Adopts, "fields", fields)
	return nil
}
