package values

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// part names a machine, model, pool or network, or else a setting of the fleet.
type part struct{ section, name string }

func (p part) path() []string {
	if p.section == "" {
		return []string{p.name}
	}
	return []string{p.section, p.name}
}

// eachPart calls add with each part of a file's values, and the map that it belongs in.
func (v *Values) eachPart(f *file, values Tree, add func(into Tree, p part, value any)) {
	for key, value := range values {
		if !slices.Contains(Sections, key) {
			add(v.Tree, part{name: key}, value)
			continue
		}
		section, ok := value.(Tree)
		if !ok {
			v.faults = append(v.faults, Fault{Path: []string{key}, Message: "must be a map, keyed by name", in: f})
			v.Partial = true
		}
		if v.Tree[key] == nil {
			v.Tree[key] = make(Tree, len(section))
		}
		for name, value := range section {
			add(Get[Tree](v.Tree, key), part{key, name}, value)
		}
	}
}

// join adds a peer's values. No peer wins: it may repeat a shared part, but not
// contradict it or repeat a machine.
func (v *Values) join(f *file) {
	v.eachPart(f, f.values, func(into Tree, p part, value any) {
		first, repeated := v.origins[p]
		if !repeated {
			into[p.name], v.origins[p] = value, f
			return
		}
		fault := Fault{Path: p.path(), Other: p.path(), AtKey: true, in: f, otherIn: first}
		switch {
		case p.section == Machines:
			fault.Message = "is also defined in another file"
		case !reflect.DeepEqual(into[p.name], value):
			fault.Message = "is defined differently in another file"
		default:
			return
		}
		fault.Message += "; rename or remove one, or give an overlay last with its own -f"
		v.faults = append(v.faults, fault)
	})
}

// layOver adds the values of a file that was given by itself.
func (v *Values) layOver(f *file) {
	v.eachPart(f, f.values, func(into Tree, p part, value any) {
		into[p.name], v.origins[p] = v.overlay(into[p.name], value, p.path()), f
	})
	v.applyConstraints(f)
}

// overlay merges top into base as Timoni does, and refuses what Timoni fails on.
func (v *Values) overlay(base, top any, path []string) any {
	refuse := func(message string) any {
		v.faults = append(v.faults, Fault{Path: slices.Clone(path), Message: message})
		return base
	}
	switch base := base.(type) {
	case Tree:
		top, ok := top.(Tree)
		if !ok {
			return refuse("is a map in an earlier file, which an overlay can add to but not replace or remove")
		}
		for key, value := range top {
			base[key] = v.overlay(base[key], value, append(path, key))
		}
		return base
	case []any:
		top, ok := top.([]any)
		if !ok {
			return refuse("is a list in an earlier file, which an overlay cannot remove or make into something else")
		}
		if len(top) > len(base) {
			return refuse(fmt.Sprintf("has %d items, and an earlier file has %d; Timoni cannot lengthen a list, so give it in one file only", len(top), len(base)))
		}
		for i := range top {
			top[i] = v.overlay(base[i], top[i], append(path, strconv.Itoa(i)))
		}
	}
	return top
}
