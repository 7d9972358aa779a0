package fleet

import (
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

// part names a machine, model, pool or network.
type part struct{ section, name string }

// faults adds the module's findings to the misshapen fields. It leaves out
// repeats, and what is missing only because of a mistake already reported.
func faults(v *values.Values, misshapen []values.Fault, found []module.Finding) []values.Fault {
	damaged := map[part]bool{}
	for _, fault := range misshapen {
		path := append(slices.Clip(fault.Path), "")
		damaged[part{path[0], path[1]}] = true
	}
	followsFromDamage := func(f module.Finding) bool {
		if f.LookIn != "" {
			return v.Partial || damaged[part{f.LookIn, f.Wanted}] || damaged[part{f.LookIn, ""}]
		}
		if !f.Absent {
			return false
		}
		machine := values.Get[values.Tree](v.Tree, f.Path[0], f.Path[1])
		return v.Partial || damaged[part{f.Path[0], f.Path[1]}] ||
			damaged[part{values.Models, values.Get[string](machine, "model")}] ||
			damaged[part{values.Pools, values.Get[string](machine, "pool")}]
	}

	all := misshapen
	said := map[[2]string]bool{}
	suggest := suggester(v.Tree)
	for _, f := range found {
		id := [2]string{strings.Join(f.Path, "\x00"), f.Message}
		if said[id] || followsFromDamage(f) {
			continue
		}
		said[id] = true

		all = append(all, values.Fault{Path: f.Path, Other: f.Other, Message: f.Message + suggest(f)})
	}
	return all
}

// mostTypos is how many names that a section lacks get a suggestion. Each is
// compared with every name in the section, which for all would be quadratic.
const mostTypos = 100

// suggester remembers its answers, since one typo may be on every machine.
func suggester(fleet values.Tree) func(module.Finding) string {
	answers, typos := map[part]string{}, map[string]int{}
	return func(f module.Finding) string {
		if f.LookIn == "" {
			return finding.Suggest(f.Wanted, f.Among)
		}
		typo := part{f.LookIn, f.Wanted}
		if _, known := answers[typo]; !known && typos[f.LookIn] < mostTypos {
			typos[f.LookIn]++
			answers[typo] = finding.Suggest(f.Wanted, slices.Collect(maps.Keys(values.Get[values.Tree](fleet, f.LookIn))))
		}
		return answers[typo]
	}
}
