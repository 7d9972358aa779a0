package machine

import (
	"slices"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Unadopted reports whether an object is a Hardware that Tinkerbell discovered, and
// that no fleet, claimant or person has made their own.
func Unadopted(object *kube.Object) bool {
	return tinkerbell.AsDiscovered(object) && FleetOf(object).Name == "" && Controlled(object) == nil
}

// Replaces reports whether an object is this machine as Tinkerbell discovered it. One
// shared MAC does not show that, since the USB links of some BMCs all have the same.
func (m Machine) Replaces(object *kube.Object) bool {
	if !Unadopted(object) || object.Namespace == m.Namespace && object.Name == m.Name {
		return false
	}
	ours, theirs := m.Identity(), IdentityOf(object)
	names := slices.Concat(ours.MACs, ours.IDs)
	return theirs.Covers(ours) || slices.ContainsFunc(theirs.IDs, func(id string) bool { return slices.Contains(names, id) })
}
