package diff

import (
	"maps"
	"reflect"
	"slices"

	"wrought.dev/wrought/internal/cluster/write"
	"wrought.dev/wrought/internal/fleet/values"
)

// settings stands for all that is outside the sections.
var settings = values.Part{Section: "fleet", Name: "settings"}

// setupSettings change which objects a fleet has, and no machine's fields.
var setupSettings = []string{"output", "installCRD", "admissionPolicy", "controller", "install"}

// edit is a part that is written differently.
type edit struct {
	values.Part
	added, removed bool
	changes        []write.Change
}

// edits are the differences between two versions as they are written.
type edits struct {
	all []edit
	// reached has the edited parts that each machine may take values from, itself included.
	reached map[string][]values.Part
	// reachedInBoth are those machines, less the ones that are added or removed.
	reachedInBoth []string
}

func (e *edits) reaches(machine string) bool { return len(e.reached[machine]) > 0 }

func compareWritten(base, head values.Tree) *edits {
	e := &edits{reached: map[string][]values.Part{}}
	settingsOf := func(fleet values.Tree) values.Tree {
		rest := maps.Clone(fleet)
		maps.DeleteFunc(rest, func(key string, _ any) bool { return slices.Contains(values.Sections, key) })
		return rest
	}
	changed := write.Compare(settingsOf(base), settingsOf(head))
	if len(changed) > 0 {
		e.all = append(e.all, edit{Part: settings, changes: changed})
	}
	reachesAll := slices.ContainsFunc(changed, func(c write.Change) bool { return !slices.Contains(setupSettings, c.Path()[0]) })

	// sources has, for the name of each model, pool and network, the edited parts behind it.
	sources := map[string][]values.Part{}
	for _, section := range values.Sections {
		before, after := values.Get[values.Tree](base, section), values.Get[values.Tree](head, section)
		for _, name := range differing(before, after) {
			_, was := before[name]
			_, is := after[name]
			edited := edit{Part: values.Part{Section: section, Name: name}, added: !was, removed: !is}
			if was && is {
				edited.changes = write.Compare(values.Get[values.Tree](before, name), values.Get[values.Tree](after, name))
			}
			if e.all = append(e.all, edited); section == values.Machines {
				e.reached[name] = []values.Part{edited.Part}
			} else {
				sources[name] = append(sources[name], edited.Part)
			}
		}
	}
	// A pool may name a network.
	direct := maps.Clone(sources)
	for name, pool := range values.Get[values.Tree](head, values.Pools) {
		if named := namedIn(pool, direct, nil); named != nil {
			sources[name] = slices.Concat(sources[name], named)
		}
	}

	for name, machine := range values.Get[values.Tree](head, values.Machines) {
		if len(sources) > 0 {
			e.reached[name] = namedIn(machine, sources, e.reached[name])
		}
		if reachesAll {
			e.reached[name] = append(e.reached[name], settings)
		}
		if e.reaches(name) && values.Get[any](base, values.Machines, name) != nil {
			e.reachedInBoth = append(e.reachedInBoth, name)
		}
	}
	return e
}

// differing returns the names of the parts that are not the same in both, sorted.
func differing(before, after values.Tree) (names []string) {
	for name, next := range after {
		if old, was := before[name]; !was || !reflect.DeepEqual(old, next) {
			names = append(names, name)
		}
	}
	for name := range before {
		if _, is := after[name]; !is {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// namedIn appends the parts whose names occur anywhere in a value. That needs no
// validation, and a name that only happens to be there costs nothing but time.
func namedIn(value any, byName map[string][]values.Part, parts []values.Part) []values.Part {
	switch value := value.(type) {
	case string:
		parts = append(parts, byName[value]...)
	case values.Tree:
		for key, child := range value {
			parts = namedIn(child, byName, append(parts, byName[key]...))
		}
	case []any:
		for _, item := range value {
			parts = namedIn(item, byName, parts)
		}
	}
	return parts
}
