package add

import (
	"slices"
	"strings"

	"wrought.dev/wrought/internal/cli/term"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/sheet"
	"wrought.dev/wrought/schemas"
)

// known is a machine that the fleet has.
type known struct {
	name, serial string
	macs         []string
}

// index finds the fleet's machines by their serials, MACs and ids.
type index struct {
	bySerial, byMAC map[string]*known
}

func indexOf(machines map[schemas.ObjectName]schemas.Machine) index {
	in := index{map[string]*known{}, map[string]*known{}}
	for name, machine := range machines {
		k := &known{name: string(name)}
		if machine.Instance != nil && machine.Instance.ID != "" {
			in.byMAC[sheet.CanonicalMAC(string(machine.Instance.ID))] = k
		}
		if machine.Attributes == nil {
			continue
		}
		if k.serial = string(machine.Attributes.Serial); k.serial != "" {
			in.bySerial[strings.ToUpper(k.serial)] = k
		}
		for _, port := range machine.Attributes.Interfaces {
			if mac := sheet.CanonicalMAC(string(port.MAC)); mac != "" {
				k.macs, in.byMAC[mac] = append(k.macs, mac), k
			}
		}
	}
	return in
}

// skipKnown returns the machines that the fleet does not have. A row that only shares
// a MAC with one stays, for the checks to report.
func (a *adder) skipKnown(arrivals []*arrival) []*arrival {
	in := indexOf(a.fleet.Machines)
	var skipped finding.List
	var names []string
	arrivals = slices.DeleteFunc(arrivals, func(m *arrival) bool {
		same := in.find(m)
		if same == nil {
			if m.seen != nil {
				a.notes = append(a.notes, m.dropPorts(func(mac string) bool { return in.byMAC[mac] != nil })...)
			}
			return false
		}
		skip := finding.At(m.at, finding.Note, "skipped, since the fleet has it as %s", same.name)
		if theirs := m.macs(); len(theirs) > 0 && len(same.macs) > 0 && !within(theirs, same.macs) && !within(same.macs, theirs) {
			skip.Message += ", but with other MACs; if a part was replaced, edit that machine"
			a.notes = append(a.notes, skip)
		} else {
			skipped, names = append(skipped, skip), append(names, same.name)
		}
		return true
	})
	if len(skipped) > listedInFull {
		skipped = finding.List{note("skipped %d machines, since the fleet has them as %s", len(names), term.Some(names, namedInFold))}
	}
	a.notes = append(a.notes, skipped...)
	return arrivals
}

func (in index) find(m *arrival) *known {
	serial, macs := string(m.Attributes.Serial), m.macs()
	if same := in.bySerial[strings.ToUpper(serial)]; same != nil {
		return same
	}
	if m.seen != nil && in.byMAC[sheet.CanonicalMAC(m.seen.AgentID)] != nil {
		return in.byMAC[sheet.CanonicalMAC(m.seen.AgentID)]
	}
	for _, mac := range macs {
		// Firmware may give another serial than the label has, and a sheet does not.
		same := in.byMAC[mac]
		if same != nil && (m.seen != nil || serial == "" || same.serial == "") && (within(same.macs, macs) || within(macs, same.macs)) {
			return same
		}
	}
	return nil
}

func within[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}
