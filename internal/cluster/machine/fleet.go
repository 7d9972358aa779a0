package machine

import (
	"cmp"

	"wrought.dev/wrought/internal/cluster/kube"
)

// The labels that say where an object belongs; see templates/fleet/settings.cue.
const (
	InstanceLabel          = "instance.timoni.sh/name"
	InstanceNamespaceLabel = "instance.timoni.sh/namespace"
	BundleLabel            = "wrought.dev/bundle"
)

// Fleet is a Timoni instance, or a bundle of them. Its zero is nobody.
type Fleet struct {
	Namespace, Name string
}

// FleetOf returns the fleet that an object's labels name.
func FleetOf(object *kube.Object) Fleet {
	return Fleet{
		Namespace: object.Labels[InstanceNamespaceLabel],
		Name:      cmp.Or(object.Labels[BundleLabel], object.Labels[InstanceLabel]),
	}
}

func (f Fleet) String() string {
	return f.Namespace + "/" + f.Name
}
