package controller

import (
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// ledger decides who gets a MAC, an address or an id: whoever has it in
// Tinkerbell now, and otherwise whoever had it or asked first.
type ledger struct {
	store   *store
	waiting *waiting

	mutex sync.Mutex
	// reserved is what running reconciles are writing, and the cache may not show yet.
	reserved map[types.NamespacedName][]identity.Key
}

// rival is what stands between a machine and one of its holds.
type rival struct {
	hold identity.Key
	ref  kube.Ref
	// owner names the Wrought Hardware for which a Tinkerbell object is kept.
	owner string
}

// reserve grants a machine what it wants until release, or returns an unsynced.
func (l *ledger) reserve(have, want machine.Machine) error {
	holds := gained(have, want.Identity().Keys())
	if len(holds) == 0 {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, rival := range l.rivals(have, holds) {
		l.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.ref.Name})
		if rival.owner != "" {
			l.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.owner})
		}
	}
	// Look again: a rival that left before the wait began would wake nobody.
	if rivals := l.rivals(have, holds); len(rivals) > 0 && !l.isSwap(have, rivals) {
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
func gained(have machine.Machine, wanted []identity.Key) []identity.Key {
	have.Hardware = nil
	held := have.Identity().Keys()
	return slices.DeleteFunc(wanted, func(hold identity.Key) bool { return slices.Contains(held, hold) })
}

func wants(object *kube.Object, hold identity.Key) bool {
	return slices.ContainsFunc(machine.IdentityOf(object).Keys(), hold.Clashes)
}

// rivals are those who have the holds in Tinkerbell or are writing them, or else
// one who has the better right to them.
func (l *ledger) rivals(have machine.Machine, holds []identity.Key) (rivals []rival) {
	other := func(object *kube.Object) bool { return keyOf(object) != keyOf(have.Hardware) }
	for _, hold := range holds {
		for _, holder := range slices.Concat(l.holders(tinkerbell.Hardware, hold), l.holders(tinkerbell.BMC, hold)) {
			users := []*kube.Object{holder}
			if holder.Ref().Kind == tinkerbell.BMC {
				// A BMC that no Hardware refers to is nobody's.
				users = l.store.find(tinkerbell.Hardware, referenceKey(holder.Ref()))
			}
			if slices.ContainsFunc(users, other) && wants(holder, hold) {
				next := rival{hold: hold, ref: holder.Ref()}
				if owner := machine.Controlled(holder); owner != nil {
					next.owner = owner.Name
				}
				rivals = append(rivals, next)
			}
		}
		for key, reserved := range l.reserved {
			if key != keyOf(have.Hardware) && slices.ContainsFunc(reserved, hold.Clashes) {
				rivals = append(rivals, rival{hold: hold, ref: kube.Hardware.In(key.Namespace, key.Name)})
			}
		}
	}
	if len(rivals) > 0 {
		return rivals
	}
	for _, hold := range holds {
		for _, asker := range l.holders(kube.Hardware, hold) {
			if other(asker) && wants(asker, hold) && outranks(asker, have.Hardware) {
				return []rival{{hold: hold, ref: asker.Ref()}}
			}
		}
	}
	return nil
}

// holders are oldest first, so that a message names the same one each time.
func (l *ledger) holders(kind kube.Kind, hold identity.Key) []*kube.Object {
	holders := l.store.find(kind, hold.What)
	slices.SortFunc(holders, kube.CompareAge)
	return holders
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
	return kube.CompareAge(other, hardware) < 0
}

// isSwap reports whether machines wait only for each other, in a ring, and each
// is giving up what the next one wants. Someone then has to go first.
func (l *ledger) isSwap(first machine.Machine, rivals []rival) (ring bool) {
	visited := sets.New(keyOf(first.Hardware))
	for rivals = slices.Clone(rivals); len(rivals) > 0; rivals = rivals[1:] {
		owner := l.store.get(kube.Hardware.In(rivals[0].ref.Namespace, rivals[0].owner))
		if owner == nil || wants(owner, rivals[0].hold) {
			return false
		}
		if ring = ring || keyOf(owner) == keyOf(first.Hardware); visited.Has(keyOf(owner)) {
			continue
		}
		visited.Insert(keyOf(owner))
		next := l.store.machine(owner)
		if next.LastSync().Reason != reasonConflict || owner.DeletionTimestamp != nil {
			return false
		}
		rivals = append(rivals, l.rivals(next, gained(next, next.Identity().Keys()))...)
	}
	return ring
}
