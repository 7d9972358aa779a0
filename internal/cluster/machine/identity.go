package machine

import (
	"cmp"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// Identity reads the Wrought Hardware, or else Tinkerbell's objects.
func (m Machine) Identity() identity.Identity {
	if m.Hardware != nil {
		return IdentityOf(m.Hardware)
	}
	id := IdentityOf(m.Tinkerbell)
	id.BMC = IdentityOf(m.BMC).BMC
	return id
}

// IdentityOf reads as much as one of a machine's objects, or nil, knows.
func IdentityOf(object *kube.Object) identity.Identity {
	if object == nil || object.Ref().Kind != kube.Hardware {
		return tinkerbell.IdentityOf(object)
	}
	spec := kube.Decode[schemas.HardwareSpec](object.Spec)
	id := tinkerbell.AsMapped(identity.OfSpec(spec), spec.Attributes.BMC, object.Spec)
	id.Hostname = cmp.Or(id.Hostname, object.Name)
	return id
}

// NameTaken reports whether the Tinkerbell Hardware is another machine that only has
// the Wrought Hardware's name. The controller leaves it alone.
func (m Machine) NameTaken() bool {
	if m.Hardware == nil || m.Tinkerbell == nil {
		return false
	}
	if owner := Controlled(m.Tinkerbell); owner != nil && owner.UID == m.Hardware.UID {
		return false
	}
	return !IdentityOf(m.Hardware).Covers(IdentityOf(m.Tinkerbell))
}
