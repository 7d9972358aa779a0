package query

import (
	"maps"
	"slices"
)

// index has the machines' identifiers by their canonical and by their loose spelling.
type index struct{ exactly, loosely map[string][]holder }

// holder is a field of one of the indexed machines.
type holder struct {
	machine int
	field   string
}

func newIndex(machines []Machine) index {
	x := index{map[string][]holder{}, map[string][]holder{}}
	for i, m := range machines {
		for _, id := range identifiers(m) {
			if key := canonical(id.text); key != "" {
				x.exactly[key] = append(x.exactly[key], holder{i, id.field})
			}
			if key := loose(id.text); key != "" && id.engraved {
				x.loosely[key] = append(x.loosely[key], holder{i, id.field})
			}
		}
	}
	return x
}

// identifier is a text that a machine is found by.
type identifier struct {
	field, text string
	// engraved says that people read it off a label, and may punctuate it differently.
	engraved bool
}

func identifiers(m Machine) []identifier {
	attributes, instance := m.Spec.Attributes, m.Spec.Instance
	ids := []identifier{
		{"name", m.Name, false},
		{"hostname", string(instance.Hostname), false},
		{"serial", string(attributes.Serial), true},
		{"asset tag", string(attributes.AssetTag), true},
		{"BMC address", string(m.BMC().Address), false},
		{"BMC MAC", string(m.BMC().MAC), false},
	}
	for name, port := range attributes.Interfaces {
		ids = append(ids, identifier{name + " MAC", string(port.MAC), false})
	}
	for _, a := range m.Addresses() {
		ids = append(ids, identifier{a.Link + " address", string(a.Address.Address), false})
		if a.Domain != "" {
			ids = append(ids, identifier{"hostname", string(instance.Hostname + "." + a.Domain), false})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(attributes.Disks)) {
		disk := attributes.Disks[name]
		ids = append(ids, identifier{"disk " + name, string(disk.Serial), true}, identifier{"disk " + name, string(disk.WWN), false})
	}
	return append(ids, identifier{"id", string(instance.ID), false})
}
