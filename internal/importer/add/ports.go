package add

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fvbommel/sortorder"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/schemas"
)

// port is a NIC. Its mac is empty where a row has no cell for it, which keeps the
// next NIC in its place.
type port struct {
	// source is the column or the installer's name for it, and name is empty until it has one.
	source, name, mac string
}

func (m *arrival) macs() (macs []string) {
	for _, p := range m.ports {
		if p.mac != "" {
			macs = append(macs, p.mac)
		}
	}
	return macs
}

func (a *adder) namePorts(m *arrival) {
	if len(m.macs()) == 0 {
		a.report(m, finding.MissingField, "has no NIC's MAC, without which a machine cannot boot from the network")
		return
	}
	var renamed []string
	for i, name := range portNames(m.ports, a.expectedPorts(m)) {
		p := &m.ports[i]
		if p.name = name; p.source != "" && p.source != name {
			renamed = append(renamed, p.source+" is "+name)
		}
		if _, taken := m.Attributes.Interfaces[schemas.Name(name)]; taken && p.mac != "" {
			a.report(m, finding.Duplicate, "two columns are read as the port %s; name each with --column HEADING=mac:PORT", name)
		} else if p.mac != "" {
			put(&m.Attributes.Interfaces, schemas.Name(name), schemas.InterfaceValues{MAC: schemas.TypedMAC(p.mac)})
		}
	}
	if len(renamed) > 0 {
		a.noteOnce("named the ports: %s", strings.Join(renamed, ", "))
	}
	a.chooseBootInterface(m)
}

// expectedPorts are the names that a machine's model and pool use.
func (a *adder) expectedPorts(m *arrival) (names []string) {
	pool := a.poolOf(m)
	used := slices.Concat(slices.Collect(maps.Keys(a.fleet.Models[m.Model].Interfaces)), slices.Collect(maps.Keys(pool.Interfaces)))
	for _, bond := range pool.Bonds {
		used = append(used, bond.Members...)
	}
	for _, name := range append(used, pool.BootInterface) {
		if _, isBond := pool.Bonds[name]; !isBond && name != "" {
			names = append(names, string(name))
		}
	}
	slices.SortFunc(names, sortorder.NaturalCompare)
	return slices.Compact(names)
}

var numbered = regexp.MustCompile(`^(.*\D)(\d+)$`)

// portNames keeps the names that ports have, and counts the others as the expected
// names do: eno1, eno2. If that leaves one of those out, it hands them out in order.
func portNames(ports []port, expected []string) []string {
	prefix, start := "eth", 0
	if parts := numbered.FindStringSubmatch(cmp.Or(expected...)); parts != nil && parts[1] != prefix {
		if prefix = parts[1]; parts[2] != "0" {
			start = 1
		}
	}
	names, kept := make([]string, len(ports)), make([]string, len(ports))
	for i, p := range ports {
		if names[i] = cmp.Or(p.name, prefix+strconv.Itoa(start+i)); slices.Contains(expected, p.name) {
			kept[i] = p.name
		}
	}
	if within(expected, names) {
		return names
	}
	left := slices.DeleteFunc(slices.Clone(expected), func(name string) bool { return slices.Contains(kept, name) })
	for i, p := range ports {
		if kept[i] == "" && len(left) > 0 {
			kept[i], left = left[0], left[1:]
		}
		kept[i] = cmp.Or(kept[i], p.name, "port"+strconv.Itoa(i+1))
	}
	return kept
}

// chooseBootInterface takes the flag's port, the source's, the pool's or the first.
func (a *adder) chooseBootInterface(m *arrival) {
	withMAC := func(mac string) (name schemas.Name) {
		if at := slices.IndexFunc(m.ports, func(p port) bool { return p.mac == mac }); at >= 0 && mac != "" {
			name = schemas.Name(m.ports[at].name)
		}
		return name
	}
	pools := a.poolOf(m).BootInterface
	boot := cmp.Or(schemas.Name(a.BootInterface), withMAC(m.bootMAC), pools, withMAC(m.macs()[0]))
	if _, has := m.Attributes.Interfaces[boot]; boot != pools && (pools != "" || !has || len(m.Attributes.Interfaces) > 1) {
		m.Instance.BootInterface = boot
	}
	// Under any other id, Tinkerbell would discover the waiting installer again.
	if m.seen != nil && m.seen.AgentID != "" && identity.CanonicalMAC(m.seen.AgentID) != string(m.Attributes.Interfaces[boot].MAC) {
		m.Instance.ID = schemas.Text(m.seen.AgentID)
	}
}

func (a *adder) bootInterfaceOf(m *arrival) schemas.Name {
	return cmp.Or(m.Instance.BootInterface, a.poolOf(m).BootInterface, slices.Min(slices.Collect(maps.Keys(m.Attributes.Interfaces))))
}
