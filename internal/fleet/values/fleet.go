package values

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"weak"

	"k8s.io/apimachinery/pkg/runtime"

	"wrought.dev/wrought/internal/fleet/validate"
	"wrought.dev/wrought/schemas"
)

// Fleet is the values that have passed validation. Go reads the structs. The module
// gets the same values as they are written, since a struct would drop a false, ""
// or [] with which a machine overrides its pool.
type Fleet struct {
	schemas.Values
	written Tree
}

// Validate checks each field against the schema, once. It removes the invalid
// ones from the Tree, keeps their findings, and returns the rest.
func (v *Values) Validate(ctx context.Context) (*Fleet, error) {
	if !v.validated {
		invalid, err := validate.Fields(ctx, v.Tree)
		if err != nil {
			return nil, err
		}
		v.invalid, v.validated = invalid, true
	}
	if fleet := v.fleet.Value(); fleet != nil {
		return fleet, nil
	}
	fleet := &Fleet{written: v.Tree}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(v.Tree, &fleet.Values); err != nil {
		return nil, fmt.Errorf("the valid values do not fit their types, which is a bug in Wrought: %w", err)
	}
	v.fleet = weak.Make(fleet)
	return fleet, nil
}

// DisableAdmissionPolicy sets admissionPolicy to false.
func (f *Fleet) DisableAdmissionPolicy() {
	f.AdmissionPolicy, f.written["admissionPolicy"] = new(false), false
}

// InBundle returns the fleet as a part of the bundle name.
func (f Fleet) InBundle(name schemas.Name) *Fleet {
	f.Bundle, f.PartOf, f.written = name, cmp.Or(f.PartOf, name), maps.Clone(f.written)
	f.written["bundle"], f.written["partOf"] = string(f.Bundle), string(f.PartOf)
	return &f
}

// WithoutCRD returns the fleet with installCRD set to false.
func (f Fleet) WithoutCRD() *Fleet {
	f.InstallCRD, f.written = new(false), maps.Clone(f.written)
	f.written["installCRD"] = false
	return &f
}

// MachineNames returns the names of the machines, sorted.
func (f *Fleet) MachineNames() []schemas.ObjectName { return slices.Sorted(maps.Keys(f.Machines)) }

// Written returns a part as it is written, or nil.
func (f *Fleet) Written(part Part) Tree { return Get[Tree](f.written, part.Section, part.Name) }

// Slice returns the fleet's settings with only the named machines, and only the
// models, pools and networks that those use.
func (f *Fleet) Slice(machines []schemas.ObjectName) Tree {
	return f.only(slices.Collect(maps.Keys(f.usedBy(machines))))
}

// Unused returns the models, pools and networks that no machine uses, in slices
// of up to size parts each.
func (f *Fleet) Unused(size int) (unused []Tree) {
	used := f.usedBy(f.MachineNames())
	for _, section := range [][]Part{partsOf(Models, f.Models), partsOf(Pools, f.Pools), partsOf(Networks, f.Networks)} {
		for parts := range slices.Chunk(slices.DeleteFunc(section, func(part Part) bool { return used[part] }), size) {
			unused = append(unused, f.only(parts))
		}
	}
	return unused
}

func partsOf[T any](section string, byName map[schemas.Name]T) (parts []Part) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parts = append(parts, Part{section, string(name)})
	}
	return parts
}

// usedBy returns the machines, and the parts that they name.
func (f *Fleet) usedBy(machines []schemas.ObjectName) map[Part]bool {
	used := map[Part]bool{}
	for _, name := range machines {
		machine := f.Machines[name]
		used[Part{Machines, string(name)}] = true
		used[Part{Models, string(machine.Model)}] = true
		used[Part{Pools, string(machine.Pool)}] = true
		for _, instance := range []*schemas.InstanceValues{machine.Instance, f.Pools[machine.Pool].Instance} {
			if instance == nil {
				continue
			}
			for _, link := range instance.Interfaces {
				for network := range link.Addresses {
					used[Part{Networks, string(network)}] = true
				}
			}
		}
	}
	return used
}

// only returns the settings and those of the parts that exist, which it does not copy.
func (f *Fleet) only(parts []Part) Tree {
	slice := maps.Clone(f.written)
	for _, section := range Sections {
		delete(slice, section)
	}
	for _, part := range parts {
		if written := f.Written(part); written != nil {
			if slice[part.Section] == nil {
				slice[part.Section] = Tree{}
			}
			Get[Tree](slice, part.Section)[part.Name] = written
		}
	}
	return slice
}
