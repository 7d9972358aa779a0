package add

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/cluster/identity"
	"wrought.dev/wrought/internal/cluster/inventory"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/tinkerbell"
	"wrought.dev/wrought/schemas"
)

// matchModel gives a discovered machine the flag's model, or the one that agrees with
// most of what was seen and contradicts none of it, or a draft.
func (a *adder) matchModel(m *arrival) {
	best, most := []schemas.Name{schemas.Name(a.Model)}, 0
	if a.Model == "" {
		best = nil
		for _, name := range slices.Sorted(maps.Keys(a.fleet.Models)) {
			switch agreed := agreement(a.fleet.Models[name], m); {
			case agreed > most:
				best, most = []schemas.Name{name}, agreed
			case agreed == most && most > 0:
				best = append(best, name)
			}
		}
	}
	switch len(best) {
	case 0:
		m.Model = a.draft(m.seen)
		a.keepOwnFacts(m, a.drafts[m.Model])
	case 1:
		m.Model = best[0]
		a.keepOwnFacts(m, a.fleet.Models[m.Model])
	default:
		a.reportTie(m, best)
	}
}

// agreement counts the facts that a model shares with a machine, or is 0 if one differs.
func agreement(model schemas.AttributeValues, m *arrival) int {
	differing, agreed := compareFacts(model.Facts, m.seen)
	_, misfit := pairDisks(model.Disks, m.seen)
	otherDisks := misfit != "" || len(model.Disks) > 0 && len(model.Disks) != len(m.seen.Disks)
	if differing != (schemas.Facts{}) || otherDisks || len(model.Interfaces) > len(m.ports) {
		return 0
	}
	for _, disk := range model.Disks {
		if disk.Size != "" {
			agreed++
		}
	}
	return agreed
}

// compareFacts returns what was seen where the model says otherwise, and counts the rest
// that both have.
func compareFacts(model schemas.Facts, seen *tinkerbell.Discovery) (differing schemas.Facts, agreed int) {
	differs := func(compared, same bool) bool {
		if compared && same {
			agreed++
		}
		return compared && !same
	}
	facts := seen.Facts
	if model.Arch != "" && facts.Arch != "" && model.Arch != facts.Arch {
		differing.Arch = facts.Arch
	}
	// Many models share a vendor, so that alone is no match.
	if !sameVendor(model.Vendor, facts.Vendor) {
		differing.Vendor = facts.Vendor
	}
	if differs(model.Model != "" && facts.Model != "", sameProduct(model.Model, facts.Model)) {
		differing.Model = facts.Model
	}
	memory := seen.Report.Compare(schemas.Attributes{Facts: schemas.Facts{Memory: model.Memory}}, identity.Identity{})
	if differs(memory.Compared, len(memory.Mismatches) == 0) {
		differing.Memory = facts.Memory
	}
	// Threads are left out, since a firmware setting halves them.
	theirs, ours := cmp.Or(model.CPU, &schemas.CPU{}), cmp.Or(facts.CPU, &schemas.CPU{})
	if differs(theirs.Cores != 0 && ours.Cores != 0, theirs.Cores == ours.Cores) || differs(theirs.Sockets != 0 && ours.Sockets != 0, theirs.Sockets == ours.Sockets) {
		differing.CPU = ours
	}
	return differing, agreed
}

// pairDisks returns the drive of each of a model's disks, or the disk that no drive fits.
// A disk that several drives could be is paired with none, and marks one as accounted for.
func pairDisks(disks map[schemas.Name]schemas.Disk, seen *tinkerbell.Discovery) (pairs map[schemas.Name]pair, misfit schemas.Name) {
	pairs = map[schemas.Name]pair{}
	byKernelName := func(name schemas.Name) bool { return strings.Count(string(disks[name].Device), "/") == 2 }
	names, drives := slices.Sorted(maps.Keys(disks)), slices.Sorted(maps.Keys(seen.Disks))
	for _, name := range names {
		if drive := schemas.Name(strings.TrimPrefix(string(disks[name].Device), "/dev/")); byKernelName(name) {
			if !slices.Contains(drives, drive) || !fits(disks[name], seen, drive) {
				return nil, name
			}
			pairs[drive], drives = pair{name, true}, slices.DeleteFunc(drives, func(other schemas.Name) bool { return other == drive })
		}
	}
	for _, name := range slices.DeleteFunc(names, byKernelName) {
		fitting := slices.DeleteFunc(slices.Clone(drives), func(drive schemas.Name) bool { return !fits(disks[name], seen, drive) })
		at := slices.IndexFunc(fitting, func(drive schemas.Name) bool { return pairs[drive].disk == "" })
		if at < 0 {
			return nil, name
		}
		pairs[fitting[at]] = pair{name, len(fitting) == 1}
	}
	return pairs, ""
}

// pair is the disk of a model that a drive accounts for. Only if it is certain does the
// disk get the drive's serial, by which an install may find what to erase.
type pair struct {
	disk    schemas.Name
	certain bool
}

func fits(disk schemas.Disk, seen *tinkerbell.Discovery, name schemas.Name) bool {
	drive := seen.Disks[name]
	if disk.Type != "" && drive.Type != "" && (disk.Type == "nvme") != (drive.Type == "nvme") {
		return false
	}
	at := slices.IndexFunc(seen.Report.Drives, func(d inventory.Drive) bool { return d.Path == drive.Device })
	if disk.Size == "" || drive.Size == "" || at < 0 {
		return true
	}
	// Whole tebibytes are wide bounds already, and 2Ti is the lower one of 3Ti.
	if strings.HasSuffix(string(drive.Size), "Ti") && strings.HasSuffix(string(disk.Size), "Ti") && !strings.Contains(string(disk.Size), ".") {
		return disk.Size == drive.Size
	}
	return seen.Report.Drives[at].Size.Admits(disk.Size, 0.01)
}

// keepOwnFacts gives a machine what was seen and its model lacks or contradicts.
func (a *adder) keepOwnFacts(m *arrival, model schemas.AttributeValues) {
	own, _ := compareFacts(model.Facts, m.seen)
	if model.Memory == "" {
		own.Memory = m.seen.Facts.Memory
	}
	if model.CPU == nil {
		own.CPU = m.seen.Facts.CPU
	}
	own.Serial = m.Attributes.Serial
	m.Attributes.Facts = own

	pairs, misfit := pairDisks(model.Disks, m.seen)
	if misfit != "" {
		a.report(m, finding.Conflict, "has no drive that fits the disk %s of model %s; without --model, one is drafted", misfit, m.Model)
		return
	}
	for name, drive := range m.seen.Disks {
		switch own, paired := (schemas.Disk{Serial: drive.Serial, WWN: drive.WWN}), pairs[name]; {
		case paired.disk == "":
			// With these listed, no disk is the install disk for being the model's only one.
			if _, taken := model.Disks[name]; taken {
				name = "dev-" + name
			}
			put(&m.Attributes.Disks, name, drive)
		case paired.certain && own != (schemas.Disk{}):
			put(&m.Attributes.Disks, paired.disk, own)
		}
	}
}

// draft returns a new model of what was seen, which like machines share.
func (a *adder) draft(seen *tinkerbell.Discovery) schemas.Name {
	model := schemas.AttributeValues{Facts: seen.Facts}
	model.Serial = ""
	for name, drive := range seen.Disks {
		put(&model.Disks, name, schemas.Disk{Device: drive.Device, Size: drive.Size, Type: drive.Type})
	}
	stem := cmp.Or(folded(model.Model), "discovered")
	stem = strings.Trim(stem[:min(len(stem), 50)], "-")
	for n := 1; ; n++ {
		name := schemas.Name(strings.TrimSuffix(stem+"-"+strconv.Itoa(n), "-1"))
		_, inFleet := a.fleet.Models[name]
		if earlier, drafted := a.drafts[name]; inFleet || drafted && !reflect.DeepEqual(earlier, model) {
			continue
		}
		a.drafts[name] = model
		a.noteOnce("drafted the model %s; its sizes are rounded up, and it lacks firmware, which the installer does not report", name)
		return name
	}
}
