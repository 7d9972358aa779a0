package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"wrought.dev/wrought/internal/cluster/delivery"
	"wrought.dev/wrought/internal/fleet"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
	"wrought.dev/wrought/schemas"
)

const (
	modelLabel  = "wrought.dev/model"
	partOfLabel = "app.kubernetes.io/part-of"
)

// instanceLabels say how a fleet is applied, which a query does not know.
var instanceLabels = []string{
	"app.kubernetes.io/name", "app.kubernetes.io/version", "app.kubernetes.io/managed-by",
	"instance.timoni.sh/name", "instance.timoni.sh/namespace",
}

// Machine is a machine with all that it inherits.
type Machine struct {
	schemas.Hardware
	// Object is the same as it was rendered, with the empty values that the struct would drop.
	Object module.Object
	// Matched names the fields that the terms were found in.
	Matched []string
}

// render returns the machines that are left in the values, by name.
func render(ctx context.Context, v *values.Values) ([]Machine, error) {
	unknown := instanceLabels
	if v.Tree["partOf"] == nil {
		unknown = append(slices.Clone(unknown), partOfLabel)
	}
	return fleet.Hardware(ctx, v, func(object module.Object) (Machine, error) {
		delete(values.Get[values.Tree](object, "metadata"), "namespace")
		for _, key := range unknown {
			delete(values.Get[values.Tree](object, "metadata", "labels"), key)
		}
		m := Machine{Object: object}
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &m.Hardware)
		return m, err
	})
}

// Pool is the name of the machine's pool, if it has one.
func (m Machine) Pool() string { return m.Labels[delivery.PoolLabel] }

// Model is the name of the machine's model in the values, if it has one.
func (m Machine) Model() string { return m.Labels[modelLabel] }

// Location is empty if the machine has none.
func (m Machine) Location() schemas.Location {
	return *cmp.Or(m.Spec.Attributes.Location, &schemas.Location{})
}

// BMC is empty if the machine has none.
func (m Machine) BMC() schemas.BMC { return *cmp.Or(m.Spec.Attributes.BMC, &schemas.BMC{}) }

// MACs are those of the ports, the boot interface's first.
func (m Machine) MACs() (macs []string) {
	ports := m.Spec.Attributes.Interfaces
	for _, name := range slices.Sorted(maps.Keys(ports)) {
		at := len(macs)
		if name == string(m.Spec.Instance.BootInterface) {
			at = 0
		}
		macs = slices.Insert(macs, at, string(ports[name].MAC))
	}
	return macs
}

// Address is one address of a machine's link.
type Address struct {
	schemas.Address
	Link, Network string
}

// Addresses start with the one that is likeliest to reach the machine: IPv4 comes
// before IPv6, and a network with a gateway before one without.
func (m Machine) Addresses() (addresses []Address) {
	for link, config := range m.Spec.Instance.Interfaces {
		for network, address := range config.Addresses {
			addresses = append(addresses, Address{address, link, network})
		}
	}
	rank := func(a Address) (rank int) {
		if strings.Contains(string(a.Address.Address), ":") {
			rank += 2
		}
		if a.Gateway == "" {
			rank++
		}
		return rank
	}
	slices.SortFunc(addresses, func(a, b Address) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Link, b.Link), cmp.Compare(a.Network, b.Network))
	})
	return addresses
}
