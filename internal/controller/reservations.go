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

// reservations decide who gets a MAC, an address or an id: whoever has it in
// Tinkerbell now, and otherwise whoever had it or asked first.
type reservations struct {
	store   *store
	waiting *waiting

	mutex sync.Mutex
	// reserved is what running reconciles are writing, and the cache may not show yet.
	reserved map[types.NamespacedName][]identity.Key
}

// rival is what stands between a machine and one of its keys.
type rival struct {
	uniqueKey identity.Key
	ref       kube.Ref
	// owner names the Wrought Hardware for which a Tinkerbell object is kept.
	owner string
}

// reserve grants a machine what it wants until release, or returns an unsynced.
func (r *reservations) reserve(have, want machine.Machine) error {
	keys := gained(have, want.Identity().Keys())
	if len(keys) == 0 {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, rival := range r.rivals(have, keys) {
		r.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.ref.Name})
		if rival.owner != "" {
			r.waiting.add(keyOf(have.Hardware), types.NamespacedName{Namespace: rival.ref.Namespace, Name: rival.owner})
		}
	}
	// Look again: a rival that left before the wait began would wake nobody.
	if rivals := r.rivals(have, keys); len(rivals) > 0 && !r.isSwap(have, rivals) {
		first := rivals[0]
		return unsynced{reasonConflict, fmt.Sprintf("%s is held by %s in namespace %s", first.uniqueKey.What, first.ref, first.ref.Namespace)}
	}
	r.reserved[keyOf(have.Hardware)] = keys
	return nil
}

func (r *reservations) release(key types.NamespacedName) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.reserved, key)
}

// gained leaves the keys that a machine does not have in Tinkerbell yet.
func gained(have machine.Machine, wanted []identity.Key) []identity.Key {
	have.Hardware = nil
	held := have.Identity().Keys()
	return slices.DeleteFunc(wanted, func(uniqueKey identity.Key) bool { return slices.Contains(held, uniqueKey) })
}

func wants(object *kube.Object, uniqueKey identity.Key) bool {
	return slices.ContainsFunc(machine.IdentityOf(object).Keys(), uniqueKey.Clashes)
}

// rivals are those who have the keys in Tinkerbell or are writing them, or else
// one who has the better right to them.
func (r *reservations) rivals(have machine.Machine, keys []identity.Key) (rivals []rival) {
	other := func(object *kube.Object) bool { return keyOf(object) != keyOf(have.Hardware) }
	for _, uniqueKey := range keys {
		for _, holder := range slices.Concat(r.holders(tinkerbell.Hardware, uniqueKey), r.holders(tinkerbell.BMC, uniqueKey)) {
			if tinkerbell.Discovered(holder) && isVacated(holder) && slices.Contains(r.store.replacedBy(have), holder) {
				continue
			}
			users := []*kube.Object{holder}
			if holder.Ref().Kind == tinkerbell.BMC {
				// A BMC that no Hardware refers to is nobody's.
				users = r.store.find(tinkerbell.Hardware, referrerOf(holder.Ref()))
			}
			if slices.ContainsFunc(users, other) && wants(holder, uniqueKey) {
				next := rival{uniqueKey: uniqueKey, ref: holder.Ref()}
				if owner := machine.Controlled(holder); owner != nil {
					next.owner = owner.Name
				}
				rivals = append(rivals, next)
			}
		}
		for key, reserved := range r.reserved {
			if key != keyOf(have.Hardware) && slices.ContainsFunc(reserved, uniqueKey.Clashes) {
				rivals = append(rivals, rival{uniqueKey: uniqueKey, ref: kube.Hardware.In(key.Namespace, key.Name)})
			}
		}
	}
	if len(rivals) > 0 {
		return rivals
	}
	for _, uniqueKey := range keys {
		for _, asker := range r.holders(kube.Hardware, uniqueKey) {
			if other(asker) && wants(asker, uniqueKey) && outranks(asker, have.Hardware) {
				return []rival{{uniqueKey: uniqueKey, ref: asker.Ref()}}
			}
		}
	}
	return nil
}

// holders are oldest first, so that a message names the same one each time.
func (r *reservations) holders(kind kube.Kind, uniqueKey identity.Key) []*kube.Object {
	holders := r.store.find(kind, uniqueKey.What)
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
func (r *reservations) isSwap(first machine.Machine, rivals []rival) (ring bool) {
	visited := sets.New(keyOf(first.Hardware))
	for rivals = slices.Clone(rivals); len(rivals) > 0; rivals = rivals[1:] {
		owner := r.store.get(kube.Hardware.In(rivals[0].ref.Namespace, rivals[0].owner))
		if owner == nil || wants(owner, rivals[0].uniqueKey) {
			return false
		}
		if ring = ring || keyOf(owner) == keyOf(first.Hardware); visited.Has(keyOf(owner)) {
			continue
		}
		visited.Insert(keyOf(owner))
		next := r.store.machine(owner)
		if next.LastSync().Reason != reasonConflict || owner.DeletionTimestamp != nil {
			return false
		}
		rivals = append(rivals, r.rivals(next, gained(next, next.Identity().Keys()))...)
	}
	return ring
}
