package machine

import (
	"regexp"
	"slices"
)

// Hold is a MAC, an address or an id, which only one machine may have.
type Hold struct {
	// What reads as in a message, such as "MAC 02:00:00:00:00:01".
	What string
	// Port and System are set if a BMC holds only that part of an address.
	Port   int32
	System string
}

// Clashes reports whether two machines cannot have both holds. It follows
// templates/clashes.cue, and a property test keeps the two together.
func (h Hold) Clashes(other Hold) bool {
	if h.Port != other.Port {
		return h.What == other.What && (h.Port == 0 || other.Port == 0)
	}
	return h.What == other.What && (h.System == other.System || h.System == "" || other.System == "")
}

var macPattern = regexp.MustCompile(`^([0-9a-f]{2}:){5}[0-9a-f]{2}$`)

// Holds lists what the identity takes from all other machines.
func (id Identity) Holds() []Hold {
	var holds []Hold
	for _, mac := range id.MACs {
		holds = append(holds, Hold{What: "MAC " + mac})
	}
	for _, address := range id.Addresses {
		holds = append(holds, Hold{What: "address " + address})
	}
	for _, name := range id.IDs {
		// An installer without an id goes by its MAC.
		if !macPattern.MatchString(name) {
			holds = append(holds, Hold{What: "id " + name})
		} else if !slices.Contains(id.MACs, name) {
			holds = append(holds, Hold{What: "MAC " + name})
		}
	}
	if id.BMC.Host != "" && len(id.BMC.Ports) == 0 {
		holds = append(holds, Hold{What: "address " + id.BMC.Host, System: id.BMC.System})
	}
	for _, port := range id.BMC.Ports {
		holds = append(holds, Hold{What: "address " + id.BMC.Host, Port: port, System: id.BMC.System})
	}
	return holds
}

// Covers reports whether other is the same machine, which may know fewer of its
// ports. Without MACs, the ids decide.
func (id Identity) Covers(other Identity) bool {
	if len(other.MACs) == 0 {
		return slices.ContainsFunc(other.IDs, func(name string) bool { return slices.Contains(id.IDs, name) })
	}
	return !slices.ContainsFunc(other.MACs, func(mac string) bool { return !slices.Contains(id.MACs, mac) })
}

// Stranger reports whether the Tinkerbell Hardware only shares the Wrought
// Hardware's name, so that the controller leaves it alone.
func (m Machine) Stranger() bool {
	if m.Hardware == nil || m.Tinkerbell == nil {
		return false
	}
	if owner := Controlled(m.Tinkerbell); owner != nil && owner.UID == m.Hardware.UID {
		return false
	}
	return !IdentityOf(m.Hardware).Covers(IdentityOf(m.Tinkerbell))
}
