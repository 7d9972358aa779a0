package values

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"wrought.dev/wrought/internal/finding"
)

// eachPart calls add with each part of a file's values, and the map and key that it belongs at.
func (v *Values) eachPart(f *file, values Tree, add func(p Part, into Tree, key string, value any)) {
	for key, value := range values {
		if !slices.Contains(Sections, key) {
			add(Part{Section: key}, v.Tree, key, value)
			continue
		}
		section, ok := value.(Tree)
		if !ok {
			v.conflicts = append(v.conflicts, f.place(finding.Path{key}).Finding(finding.InvalidValue, "must be a map, keyed by name"))
			v.Partial = true
		}
		if v.Tree[key] == nil {
			v.Tree[key] = make(Tree, len(section))
		}
		for name, value := range section {
			add(Part{key, name}, Get[Tree](v.Tree, key), name, value)
		}
	}
}

// join adds a peer's values. No peer wins: it may repeat a shared part, but not
// contradict it or repeat a machine.
func (v *Values) join(f *file) {
	v.eachPart(f, f.values, func(p Part, into Tree, key string, value any) {
		first, repeated := v.origins[p]
		if !repeated {
			into[key], v.origins[p] = value, f
			return
		}
		const remedy = "rename or remove one, or give an overlay last with its own -f"
		var found finding.Finding
		switch {
		case p.Section == Machines:
			found = f.place(p.path()).Finding(finding.Duplicate, "is also defined in another file; "+remedy)
		case !reflect.DeepEqual(into[key], value):
			found = f.place(p.path()).Finding(finding.Conflict, "is defined differently in another file; "+remedy)
		default:
			return
		}
		found.Other, found.AtKey = new(first.place(p.path())), true
		v.conflicts = append(v.conflicts, found)
	})
}

// place stands for the file's own version of a field.
func (f *file) place(field finding.Path) finding.Place {
	return finding.Place{Position: finding.Position{File: f.path}, Field: field}
}

// layOver adds the values of a file that was given by itself.
func (v *Values) layOver(f *file) {
	v.eachPart(f, f.values, func(p Part, into Tree, key string, value any) {
		into[key], v.origins[p] = v.overlay(into[key], value, p.path()), f
	})
	v.applyConstraints(f)
}

// overlay merges top into base as Timoni does, and refuses what Timoni fails on.
func (v *Values) overlay(base, top any, path finding.Path) any {
	refuse := func(message string) any {
		v.conflicts = append(v.conflicts, finding.In(path, finding.Conflict, "%s", message))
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
