package values

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// join puts the files of one directory together. They are peers, so none wins:
// they may repeat a shared value, but not contradict it or repeat a machine.
func (v *Values) join(peers []*file) Tree {
	if len(peers) == 1 {
		return peers[0].values
	}
	joined := Tree{}
	source := map[[2]string]*file{}
	add := func(into Tree, value any, from *file, path ...string) {
		name, id := path[len(path)-1], [2]string{path[0], path[len(path)-1]}
		first, repeated := source[id]
		if !repeated {
			into[name], source[id] = value, from
			return
		}
		fault := Fault{Path: path, Other: path, AtKey: true, in: from, otherIn: first}
		switch {
		case path[0] == Machines:
			fault.Message = "is also defined in another file of the directory"
		case !reflect.DeepEqual(into[name], value):
			fault.Message = "is defined differently in another file of the directory"
		default:
			return
		}
		v.faults = append(v.faults, fault)
	}

	for _, f := range peers {
		for key, value := range f.values {
			if !slices.Contains(Sections, key) {
				add(joined, value, f, key)
				continue
			}
			section, ok := value.(Tree)
			if !ok {
				v.faults = append(v.faults, Fault{Path: []string{key}, Message: "must be a map, keyed by name", in: f})
			}
			if joined[key] == nil {
				joined[key] = Tree{}
			}
			for name, part := range section {
				add(Get[Tree](joined, key), part, f, key, name)
			}
		}
	}
	return joined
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
