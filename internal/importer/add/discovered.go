package add

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fvbommel/sortorder"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
)

// Search says which discovered Hardware to read.
type Search struct {
	// Namespace is searched alone with Only, and else beside all that the user may read.
	Namespace string
	Only      bool
	// Names pick some of the objects, if there are any.
	Names []string
}

// ReadDiscovered reads the Hardware that Tinkerbell's auto-discovery made.
func ReadDiscovered(ctx context.Context, client *kube.Client, search Search) (*Delivery, error) {
	objects, _, err := client.ListReadable(ctx, tinkerbell.Hardware, search.Namespace)
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("the cluster has no CRD %s: install Tinkerbell first", tinkerbell.Hardware)
	}
	if err != nil {
		return nil, cmp.Or(kube.MissingPermission(err), err)
	}
	objects = slices.DeleteFunc(objects, func(o *kube.Object) bool { return !tinkerbell.Discovered(o) || machine.FleetOf(o).Name != "" })
	slices.SortFunc(objects, func(a, b *kube.Object) int { return kube.CompareRefs(a.Ref(), b.Ref()) })
	for _, name := range search.Names {
		if !slices.ContainsFunc(objects, func(o *kube.Object) bool { return o.Name == name }) {
			return nil, fmt.Errorf("no discovered Hardware outside a fleet is named %q", name)
		}
	}

	d := &Delivery{}
	byMACs := map[string]*arrival{}
	for _, object := range objects {
		m := discovered(object)
		macs := strings.Join(slices.Sorted(slices.Values(m.macs())), " ")
		switch {
		case len(search.Names) > 0 && !slices.Contains(search.Names, object.Name):
		case search.Only && object.Namespace != search.Namespace:
			d.skip(m, "it is outside namespace "+search.Namespace)
		case !machine.Unadopted(object):
			d.skip(m, "it has been claimed or edited; wrought import keeps all that it holds")
		case macs == "":
			d.skip(m, "it has no MAC")
		case byMACs[macs] != nil:
			d.skip(m, "it is the same machine as "+byMACs[macs].at.File)
		default:
			d.arrivals, byMACs[macs] = append(d.arrivals, m), m
		}
	}
	d.dropShared()
	return d, nil
}

func (d *Delivery) skip(m *arrival, why string) {
	d.notes = append(d.notes, finding.At(m.at, finding.Note, "skipped, since %s", why))
}

func discovered(object *kube.Object) *arrival {
	m := newArrival(finding.Position{File: object.Namespace + "/" + object.Name})
	m.seen = new(tinkerbell.ReadDiscovery(object))
	m.Attributes.Serial = m.seen.Facts.Serial
	for _, seen := range m.seen.Ports {
		m.ports = append(m.ports, port{source: seen.Name, name: seen.Name, mac: seen.MAC})
	}
	slices.SortStableFunc(m.ports, func(a, b port) int { return sortorder.NaturalCompare(a.name, b.name) })
	// By default, an installer asks under the MAC that it booted from.
	if id := identity.CanonicalMAC(m.seen.AgentID); slices.Contains(m.macs(), id) {
		m.bootMAC = id
	}
	return m
}

// dropShared leaves out what firmware gives many machines alike: the serial of
// a chassis, or the MAC of a BMC's USB link.
func (d *Delivery) dropShared() {
	count := map[string]int{}
	for _, m := range d.arrivals {
		for _, value := range append(m.macs(), "serial "+string(m.Attributes.Serial)) {
			count[value]++
		}
	}
	for _, m := range d.arrivals {
		d.notes = append(d.notes, m.dropPorts(func(mac string) bool { return count[mac] > 1 })...)
		if serial := m.Attributes.Serial; serial != "" && count["serial "+string(serial)] > 1 {
			d.notes = append(d.notes, finding.At(m.at, finding.Note, "left out the serial %s, which another machine reports too", serial))
			m.Attributes.Serial = ""
		}
	}
}

// dropPorts never drops the port that booted.
func (m *arrival) dropPorts(shared func(mac string) bool) (notes finding.List) {
	m.ports = slices.DeleteFunc(m.ports, func(p port) bool {
		if p.mac == m.bootMAC || !shared(p.mac) {
			return false
		}
		notes = append(notes, finding.At(m.at, finding.Note, "left out the port with the MAC %s, which another machine has too", p.mac))
		return true
	})
	return notes
}
