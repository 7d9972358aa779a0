package machine

import (
	"net"
	"slices"
)

// Hold is a MAC, an address or an id, which only one machine may have.
type Hold struct {
	// What reads as in a message, such as "MAC 02:00:00:00:00:01".
	What string
	// Part is set if only one port or system at an address is held.
	Part string
}

// Clashes reports whether two machines cannot have both holds.
func (h Hold) Clashes(other Hold) bool {
	return h.What == other.What && (h.Part == other.Part || h.Part == "" || other.Part == "")
}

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
		if _, err := net.ParseMAC(name); err != nil {
			holds = append(holds, Hold{What: "id " + name})
		} else if !slices.Contains(id.MACs, name) {
			holds = append(holds, Hold{What: "MAC " + name})
		}
	}
	if id.BMC.Host != "" {
		holds = append(holds, Hold{What: "address " + id.BMC.Host, Part: "BMC " + id.BMC.Part})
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
