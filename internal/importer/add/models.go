package add

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/schemas"
)

func (a *adder) chooseModel(m *arrival) {
	if m.seen != nil {
		a.matchModel(m)
		return
	}
	named := a.modelsCalled(m.Attributes.Model)
	switch m.Model = schemas.Name(a.Model); {
	case m.Model != "" && len(named) > 0 && !slices.Contains(named, m.Model):
		// Another model has other disks.
		a.report(m, finding.Conflict, "the row's model is %s, not --model %s; drop the flag, or split the sheet", named[0], m.Model)
	case m.Model != "":
	case len(named) > 1:
		a.reportTie(m, named)
	case len(named) == 1:
		m.Model = named[0]
	default:
		a.noteOnce("a machine without a model has no disk to install to; --model NAME gives it one")
	}
	if slices.Contains(named, m.Model) {
		m.Attributes.Model = ""
	}
	if a.fleet.Models[m.Model].Vendor != "" {
		m.Attributes.Vendor = ""
	}
}

// modelsCalled returns the model that has a name, or else those of that product.
func (a *adder) modelsCalled(text schemas.Text) (products []schemas.Name) {
	if text == "" {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(a.fleet.Models)) {
		if folded(name) == folded(text) {
			return []schemas.Name{name}
		}
		if sameProduct(a.fleet.Models[name].Model, text) {
			products = append(products, name)
		}
	}
	return products
}

// sameProduct takes R650 for PowerEdge R650, but neither for R650xs nor for R650 Plus.
func sameProduct(a, b schemas.Text) bool {
	first, second := "-"+folded(a), "-"+folded(b)
	return a != "" && b != "" && (strings.HasSuffix(first, second) || strings.HasSuffix(second, first))
}

// sameVendor takes Dell for Dell Inc.
func sameVendor(a, b schemas.Text) bool {
	first, second := folded(a), folded(b)
	return strings.HasPrefix(first, second) || strings.HasPrefix(second, first)
}

func (a *adder) reportTie(m *arrival, names []schemas.Name) {
	a.report(m, finding.Conflict, "fits the models %s alike; pick one with --model", strings.Trim(fmt.Sprint(names), "[]"))
}

// chooseInstallDisk takes the flag's disk, by its name or its device. Without the flag
// the choice is the pool's, and the fleet's checks ask for one where it is missing.
func (a *adder) chooseInstallDisk(m *arrival) {
	if a.InstallDisk == "" {
		return
	}
	choice := schemas.Name(a.InstallDisk)
	for _, disks := range []map[schemas.Name]schemas.Disk{a.fleet.Models[m.Model].Disks, a.drafts[m.Model].Disks, m.Attributes.Disks} {
		for name, disk := range disks {
			if string(disk.Device) == a.InstallDisk {
				choice = name
			}
		}
	}
	if choice != a.poolOf(m).InstallDisk {
		m.Instance.InstallDisk = choice
	}
}
