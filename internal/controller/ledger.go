package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/kube"
	"wrought.dev/wrought/internal/machine"
)

// ledger decides who gets a MAC, an address or an id: whoever has it in
// Tinkerbell now, and otherwise whoever had it or asked first.
type ledger struct {
	store   *store
	waiting *waiting

	mutex sync.Mutex
	// reserved is what running reconciles are writing, and the cache may not show yet.
	reserved map[types.NamespacedName][]machine.Hold
}

// rival is what stands between a machine and one of its holds.
type rival struct {
	hold machine.Hold
	ref  kube.Ref
	// owner names the Wrought Hardware for which a Tinkerbell object is kept.
	owner string
}

// reserve grants a machine what it wants until release, or returns an unsynced.
func (l *ledger) reserve(ctx context.Context, have, want machine.Machine) error {
	holds := gained(have, want.Identity().Holds())
	if len(holds) == 0 {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	rivals, err := l.rivals(ctx, have, holds)
	if err != nil {
		return err
	}
	if len(rivals) > 0 {
		for _, rival := range rivals {
			l.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.ref.Name})
			if rival.owner != "" {
				l.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.owner})
			}
		}
		// A rival that left before the wait began would wake nobody.
		if rivals, err = l.rivals(ctx, have, holds); err != nil {
			return err
		}
	}
	if swap, err := l.isSwap(ctx, have, rivals); err != nil {
		return err
	} else if len(rivals) > 0 && !swap {
		first := rivals[0]
		return unsynced{reasonConflict, fmt.Sprintf("%s is held by %s in namespace %s", first.hold.What, first.ref, first.ref.Namespace)}
	}
	l.reserved[keyOf(have.Hardware)] = holds
	return nil
}

func (l *ledger) release(key types.NamespacedName) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.reserved, key)
}

// gained leaves the holds that a machine does not have in Tinkerbell yet.
func gained(have machine.Machine, wanted []machine.Hold) []machine.Hold {
	have.Hardware = nil
	held := have.Identity().Holds()
	return slices.DeleteFunc(wanted, func(hold machine.Hold) bool { return slices.Contains(held, hold) })
}

func wants(object *kube.Object, hold machine.Hold) bool {
	return slices.ContainsFunc(machine.IdentityOf(object).Holds(), hold.Clashes)
}

// rivals lists Tinkerbell's objects first, so that a message names the same one each time.
func (l *ledger) rivals(ctx context.Context, have machine.Machine, holds []machine.Hold) (rivals []rival, err error) {
	for _, kind := range []kube.Kind{kube.TinkerbellHardware, kube.BMC, kube.Hardware} {
		for _, hold := range holds {
			holders, err := l.store.find(ctx, kind, hold.What)
			if err != nil {
				return nil, err
			}
			slices.SortFunc(holders, func(a, b *kube.Object) int { return machine.CompareRefs(a.Ref(), b.Ref()) })
			for _, holder := range holders {
				if stands, err := l.standsBefore(ctx, holder, have); err != nil {
					return nil, err
				} else if stands && wants(holder, hold) {
					next := rival{hold: hold, ref: holder.Ref()}
					if owner := machine.Controlled(holder); owner != nil {
						next.owner = owner.Name
					}
					rivals = append(rivals, next)
				}
			}
		}
	}
	for key, reserved := range l.reserved {
		for _, hold := range holds {
			if key != keyOf(have.Hardware) && slices.ContainsFunc(reserved, hold.Clashes) {
				rivals = append(rivals, rival{hold: hold, ref: kube.Hardware.In(key.Namespace, key.Name)})
			}
		}
	}
	return rivals, nil
}

// standsBefore reports whether what an object has is denied to a machine.
func (l *ledger) standsBefore(ctx context.Context, holder *kube.Object, have machine.Machine) (bool, error) {
	other := func(object *kube.Object) bool { return keyOf(object) != keyOf(have.Hardware) }
	switch holder.Ref().Kind {
	case kube.Hardware:
		return other(holder) && outranks(holder, have.Hardware), nil
	case kube.BMC:
		// A BMC that no Hardware refers to is nobody's.
		referrers, err := l.store.find(ctx, kube.TinkerbellHardware, referenceKey(holder.Ref()))
		return slices.ContainsFunc(referrers, other), err
	}
	return other(holder), nil
}

// outranks decides between two machines that want what neither has in
// Tinkerbell. One that is synced has only lost it to drift; else age decides.
func outranks(other, hardware *kube.Object) bool {
	theirs, ours := machine.Machine{Hardware: other}.LastSync(), machine.Machine{Hardware: hardware}.LastSync()
	if other.DeletionTimestamp != nil || theirs.Status == metav1.ConditionFalse && theirs.Reason != reasonMissing {
		return false
	}
	if (theirs.Status == metav1.ConditionTrue) != (ours.Status == metav1.ConditionTrue) {
		return theirs.Status == metav1.ConditionTrue
	}
	return cmp.Or(other.CreationTimestamp.Compare(hardware.CreationTimestamp.Time), machine.CompareRefs(other.Ref(), hardware.Ref())) < 0
}

// isSwap reports whether machines wait only for each other, in a ring, and each
// is giving up what the next one wants. Someone then has to go first.
func (l *ledger) isSwap(ctx context.Context, first machine.Machine, rivals []rival) (bool, error) {
	ring, visited := false, sets.New(keyOf(first.Hardware))
	for ; len(rivals) > 0; rivals = rivals[1:] {
		rival := rivals[0]
		if rival.owner == "" {
			return false, nil
		}
		next := &pass{Machine: machine.Machine{Namespace: rival.ref.Namespace, Name: rival.owner}}
		var err error
		if next.Hardware, err = l.store.get(ctx, kube.Hardware.In(next.Namespace, next.Name)); err != nil || next.Hardware == nil || wants(next.Hardware, rival.hold) {
			return false, err
		}
		if ring = ring || keyOf(next.Hardware) == keyOf(first.Hardware); visited.Has(keyOf(next.Hardware)) {
			continue
		}
		visited.Insert(keyOf(next.Hardware))
		if next.LastSync().Reason != reasonConflict || next.Hardware.DeletionTimestamp != nil {
			return false, nil
		}
		if err := next.read(ctx, l.store.get); err != nil {
			return false, err
		}
		more, err := l.rivals(ctx, next.Machine, gained(next.Machine, next.Identity().Holds()))
		if err != nil {
			return false, err
		}
		rivals = append(slices.Clip(rivals), more...)
	}
	return ring, nil
}
