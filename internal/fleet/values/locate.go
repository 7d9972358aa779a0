package values

import (
	"slices"
	"strings"
	"sync"

	"wrought.dev/wrought/internal/finding"
)

// Findings gives each fault its file and line, and adds the mistakes that
// reading found. It parses the files again, so that a fleet without faults
// need not keep a position for every field.
func (v *Values) Findings(faults []Fault) finding.List {
	var findings finding.List
	order := map[*file]int{}
	for i, f := range v.files {
		findings = append(findings, f.findings...)
		order[f] = i
	}

	if faults = slices.Concat(v.faults, faults); len(faults) > 0 {
		root := &place{}
		for _, fault := range faults {
			for _, path := range slices.Concat(v.sources(fault.Path), v.sources(fault.Other)) {
				root.add(path)
			}
		}
		_ = eachFile(v.files, func(f *file) error {
			if f.values != nil {
				f.parse(root)
			}
			return nil
		})
		for _, fault := range faults {
			found := finding.Finding{Place: v.locate(root, order, fault.Path, fault.in, fault.AtKey), Message: fault.Message}
			if fault.Other != nil {
				found.Other = new(v.locate(root, order, fault.Other, fault.otherIn, fault.AtKey))
			}
			findings = append(findings, found)
		}
	}
	findings.Sort()
	return findings
}

// sources are the paths at which a field may be written: its own, and for a
// machine's field its model's or pool's.
func (v *Values) sources(path []string) [][]string {
	if path == nil {
		return nil
	}
	sources := [][]string{path}
	if len(path) > 2 && path[0] == Machines {
		field := strings.Join(path[2:], ".")
		if attribute, ok := strings.CutPrefix(field, "attributes."); ok {
			return append(sources, []string{Models, Get[string](v.Tree, Machines, path[1], "model"), attribute})
		}
		return append(sources, []string{Pools, Get[string](v.Tree, Machines, path[1], "pool"), field})
	}
	return sources
}

func (v *Values) locate(root *place, order map[*file]int, path []string, only *file, atKey bool) finding.Place {
	located := finding.Place{Field: strings.Join(path, ".")}
	if len(path) > 1 && path[0] == Machines {
		located = finding.Place{Machine: path[1], Field: strings.Join(path[2:], ".")}
	}

	// A field that is written nowhere is reported at the nearest one around it.
	nearest, exact := root.find(path)
	for _, source := range v.sources(path)[1:] {
		if shared, there := root.find(source); there && !exact {
			nearest, exact = shared, true
		}
	}
	var last sighting
	for _, seen := range nearest.sightings {
		if (only == nil || seen.file == only) && (last.file == nil || order[seen.file] >= order[last.file]) {
			last = seen
		}
	}
	if last.file != nil {
		located.Position = last.value
		if atKey || !exact {
			located.Position = last.key
		}
		located.File = last.file.path
	}
	return located
}

// place is a tree of the fields whose positions are wanted. Keys are split at
// dots, since CUE reports a field as one dotted string.
type place struct {
	children  map[string]*place
	mutex     sync.Mutex
	sightings []sighting
}

type sighting struct {
	file       *file
	key, value finding.Position
}

func steps(path []string) []string {
	return strings.Split(strings.Join(append([]string{"values"}, path...), "."), ".")
}

func (p *place) add(path []string) {
	for _, step := range steps(path) {
		if p.children == nil {
			p.children = map[string]*place{}
		}
		if p.children[step] == nil {
			p.children[step] = &place{}
		}
		p = p.children[step]
	}
}

// find returns the deepest place on an added path that a file has.
func (p *place) find(path []string) (nearest *place, exact bool) {
	nearest = p
	for _, step := range steps(path) {
		if p = p.children[step]; len(p.sightings) > 0 {
			nearest = p
		}
	}
	return nearest, nearest == p
}

// sight notes where a file has the field name, if that is wanted, and returns
// what is wanted inside it. Nothing is wanted inside nil.
func (p *place) sight(f *file, name string, key, value finding.Position) *place {
	if p == nil {
		return nil
	}
	for step := range strings.SplitSeq(name, ".") {
		if p = p.children[step]; p == nil {
			return nil
		}
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.sightings = append(p.sightings, sighting{f, key, value})
	return p
}
