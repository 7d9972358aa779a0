package identity

import (
	"regexp"
	"slices"
)

// Key is a MAC, an address or an id, which only one machine may have.
type Key struct {
	// What reads as in a message, such as "MAC 02:00:00:00:00:01".
	What string
	// Port and System are set if a BMC holds only that part of an address.
	Port   int32
	System string
}

// Clashes reports whether two machines cannot have both keys. It follows
// the module's rule, and a property test keeps the two together.
func (k Key) Clashes(other Key) bool {
	if k.Port != other.Port {
		return k.What == other.What && (k.Port == 0 || other.Port == 0)
	}
	return k.What == other.What && (k.System == other.System || k.System == "" || other.System == "")
}

var macPattern = regexp.MustCompile(`^([0-9a-f]{2}:){5}[0-9a-f]{2}$`)

const macKey = "MAC "

// AgentKey is the key of a name under which an installer asks for work. One without
// an id asks under its MAC, so an id that is a MAC has that MAC's key.
func AgentKey(name string) Key {
	if macPattern.MatchString(name) {
		return Key{What: macKey + name}
	}
	return Key{What: "id " + name}
}

// Keys lists what no other machine may have.
func (id Identity) Keys() []Key {
	var keys []Key
	for _, mac := range id.MACs {
		keys = append(keys, Key{What: macKey + mac})
	}
	for _, address := range id.Addresses {
		keys = append(keys, Key{What: "address " + address})
	}
	for _, name := range id.IDs {
		if !slices.Contains(id.MACs, name) {
			keys = append(keys, AgentKey(name))
		}
	}
	if id.BMC.Host != "" && len(id.BMC.Ports) == 0 {
		keys = append(keys, Key{What: "address " + id.BMC.Host, System: id.BMC.System})
	}
	for _, port := range id.BMC.Ports {
		keys = append(keys, Key{What: "address " + id.BMC.Host, Port: port, System: id.BMC.System})
	}
	return keys
}

// Covers reports whether other is the same machine, which may know fewer of its
// ports. Without MACs, the ids decide.
func (id Identity) Covers(other Identity) bool {
	if len(other.MACs) == 0 {
		return slices.ContainsFunc(other.IDs, func(name string) bool { return slices.Contains(id.IDs, name) })
	}
	return !slices.ContainsFunc(other.MACs, func(mac string) bool { return !slices.Contains(id.MACs, mac) })
}
