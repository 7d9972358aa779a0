package values

import (
	"maps"
	"slices"
)

// MachineNames returns the names of a fleet's machines, sorted.
func MachineNames(fleet Tree) []string {
	return slices.Sorted(maps.Keys(Get[Tree](fleet, Machines)))
}

// Slice returns a fleet with only the named machines, and only the models,
// pools and networks that they use. It shares its parts with the fleet.
func Slice(fleet Tree, machines []string) Tree {
	slice := maps.Clone(fleet)
	for _, section := range Sections {
		delete(slice, section)
	}
	keep := func(section, name string) Tree {
		part := Get[Tree](fleet, section, name)
		if part != nil {
			if slice[section] == nil {
				slice[section] = Tree{}
			}
			Get[Tree](slice, section)[name] = part
		}
		return part
	}
	for _, name := range machines {
		machine := keep(Machines, name)
		keep(Models, Get[string](machine, "model"))
		pool := keep(Pools, Get[string](machine, "pool"))
		for _, holder := range []Tree{machine, pool} {
			links := Get[Tree](holder, "instance", "interfaces")
			for link := range links {
				for network := range Get[Tree](links, link, "addresses") {
					keep(Networks, network)
				}
			}
		}
	}
	return slice
}

// Unused returns the models, pools and networks that no machine uses, as fleets
// of up to size parts each.
func Unused(fleet Tree, size int) []Tree {
	used := Slice(fleet, MachineNames(fleet))
	var fleets []Tree
	for _, section := range []string{Models, Pools, Networks} {
		parts := maps.Clone(Get[Tree](fleet, section))
		maps.DeleteFunc(parts, func(name string, _ any) bool { return Get[Tree](used, section, name) != nil })
		for names := range slices.Chunk(slices.Sorted(maps.Keys(parts)), size) {
			some := Tree{}
			for _, name := range names {
				some[name] = parts[name]
			}
			slice := Slice(fleet, nil)
			slice[section] = some
			fleets = append(fleets, slice)
		}
	}
	return fleets
}
