package values

import (
	"slices"

	"wrought.dev/wrought/internal/finding"
)

// Part names a machine, model, pool or network. Without a Name, it is a key at the
// top of the values: a whole section, or a setting of the fleet.
type Part struct{ Section, Name string }

// PartAt returns the part that a path from the values is in, and the path from there.
func PartAt(path finding.Path) (Part, finding.Path) {
	switch {
	case len(path) == 0:
		return Part{}, nil
	case len(path) > 1 && slices.Contains(Sections, path[0]):
		return Part{path[0], path[1]}, path[2:]
	}
	return Part{Section: path[0]}, path[1:]
}

// inheritsFrom returns a machine's model and pool. It does not need valid values.
func (v *Values) inheritsFrom(machine string) (model, pool Part) {
	written := Get[Tree](v.Tree, Machines, machine)
	return Part{Models, Get[string](written, "model")}, Part{Pools, Get[string](written, "pool")}
}

func (p Part) path() finding.Path {
	if !slices.Contains(Sections, p.Section) {
		return finding.Path{p.Section}
	}
	return finding.Path{p.Section, p.Name}
}
