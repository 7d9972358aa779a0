package fleet

import (
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/module"
	"wrought.dev/wrought/internal/fleet/values"
)

// moduleFindings converts what the module found. It leaves out repeats, and what
// is missing only because of a mistake that is already reported.
func moduleFindings(v *values.Values, found []module.Finding) (findings finding.List) {
	damaged := v.Damaged()
	followsFromDamage := func(f module.Finding) bool {
		if f.LookIn != "" {
			return v.Partial || damaged[values.Part{Section: f.LookIn, Name: f.Wanted}] || damaged[values.Part{Section: f.LookIn}]
		}
		part, _ := values.PartAt(f.Path)
		return f.Absent && (v.Partial || damaged[part])
	}

	said := map[[2]string]bool{}
	suggest := suggester(v.Tree)
	for _, f := range found {
		id := [2]string{strings.Join(f.Path, "\x00"), f.Message}
		if said[id] || followsFromDamage(f) {
			continue
		}
		said[id] = true

		converted := finding.In(f.Path, finding.Code(f.Code), "%s", f.Message+suggest(f))
		converted.TextLine = f.Line
		if f.Other != nil {
			converted.Other = &finding.Place{Field: f.Other}
		}
		findings = append(findings, converted)
	}
	return findings
}

// mostTypos is how many names that a section lacks get a suggestion. Each is
// compared with every name in the section, which for all would be quadratic.
const mostTypos = 100

// suggester remembers its suggestions, since one typo may be on every machine.
func suggester(fleet values.Tree) func(module.Finding) string {
	suggestions, typos := map[values.Part]string{}, map[string]int{}
	return func(f module.Finding) string {
		if f.LookIn == "" {
			return finding.Suggest(f.Wanted, f.Among)
		}
		typo := values.Part{Section: f.LookIn, Name: f.Wanted}
		if _, known := suggestions[typo]; !known && typos[f.LookIn] < mostTypos {
			typos[f.LookIn]++
			suggestions[typo] = finding.Suggest(f.Wanted, slices.Collect(maps.Keys(values.Get[values.Tree](fleet, f.LookIn))))
		}
		return suggestions[typo]
	}
}
