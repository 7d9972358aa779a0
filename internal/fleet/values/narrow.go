package values

import (
	"fmt"
	"maps"
	"slices"
	"weak"
)

// KeepMachines removes the other machines, which are then neither checked nor rendered.
func (v *Values) KeepMachines(keep func(name string) bool) {
	maps.DeleteFunc(Get[Tree](v.Tree, Machines), func(name string, _ any) bool { return !keep(name) })
	v.fleet = weak.Pointer[Fleet]{}
}

// KeepMentioning keeps the machines with a text that matches: in their name, their
// own values, their model's, their pool's or the fleet's settings. It knows no
// field, and does not need valid values.
func (v *Values) KeepMentioning(matches func(text string) bool) {
	shared := map[Part]bool{}
	for key, value := range v.Tree {
		switch {
		case key == Models || key == Pools:
			for name, part := range Get[Tree](v.Tree, key) {
				shared[Part{key, name}] = mentions(part, matches)
			}
		case !slices.Contains(Sections, key) && mentions(value, matches):
			return
		}
	}
	machines := Get[Tree](v.Tree, Machines)
	v.KeepMachines(func(name string) bool {
		model, pool := v.inheritsFrom(name)
		return shared[model] || shared[pool] || matches(name) || mentions(machines[name], matches)
	})
}

func mentions(value any, matches func(string) bool) bool {
	switch value := value.(type) {
	case Tree:
		for _, field := range value {
			if mentions(field, matches) {
				return true
			}
		}
		return false
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return mentions(item, matches) })
	case string:
		return matches(value)
	}
	// A serial without its quotes is a mistake that a search for it must meet.
	return matches(fmt.Sprint(value))
}
