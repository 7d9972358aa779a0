package write

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/cluster/kube"
)

const (
	// keeper owns what Git lacks and must not lose. Timoni does not absorb it.
	keeper = "wrought-kept"
	// firstOwner is given, by the server, the fields of an object that had no owners.
	firstOwner = "before-first-apply"
)

// role is what a manager's fields are to Git.
type role int

const (
	roleForeign role = iota
	roleOurs
	// rolePredecessor applied from Git before: the controller, Timoni, Flux or Argo CD.
	rolePredecessor
	// roleByHand are the managers whose fields Timoni erases unless Git has them.
	roleByHand
	roleFirstOwner
	roleKeeper
)

func roleOf(manager Manager, entry metav1.ManagedFieldsEntry) role {
	name, applies := Manager(entry.Manager), entry.Operation == metav1.ManagedFieldsOperationApply
	switch {
	case entry.Subresource != "":
		return roleForeign
	case applies && name == manager:
		return roleOurs
	case applies && (name == Timoni || name == Controller):
		return rolePredecessor
	case delivery.IsByHand(entry.Manager):
		return roleByHand
	case name == firstOwner:
		return roleFirstOwner
	case name == keeper:
		return roleKeeper
	}
	return roleForeign
}

// onlyApplier reports whether manager has applied the object, and no fields are
// waiting to change owners.
func onlyApplier(manager Manager, live *kube.Object) bool {
	applied := false
	for _, entry := range live.ManagedFields {
		switch roleOf(manager, entry) {
		case roleOurs:
			applied = true
		case rolePredecessor, roleFirstOwner, roleKeeper:
			return false
		}
	}
	return applied
}
