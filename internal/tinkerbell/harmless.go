package tinkerbell

import (
	"fmt"
	"net/netip"
	"regexp"
	"sync"

	"wrought.dev/wrought/internal/cluster/kube"
)

type harmlessPaths struct{ always, betweenInstalls, filledIn *regexp.Regexp }

var harmless = sync.OnceValue(func() harmlessPaths {
	h := declared().Harmless
	return harmlessPaths{regexp.MustCompile(h.Always), regexp.MustCompile(h.BetweenInstalls), regexp.MustCompile(h.FilledIn)}
})

// Harmless reports whether a machine in use can take a new value at a path of its
// Hardware or its BMC, which goes from before to after.
func Harmless(path string, old, value any, before, after *kube.Object, use Use) bool {
	paths := harmless()
	switch {
	case paths.always.MatchString(path), !use.Installing && paths.betweenInstalls.MatchString(path):
		return true
	case (old == nil || old == "") && before.Annotations[Keys().Digest] == "" && paths.filledIn.MatchString(path):
		return true
	case path == "spec.connection.host":
		// The mapping adds brackets and a scheme where the drivers need them.
		return bareHost(fmt.Sprint(old)) == bareHost(fmt.Sprint(value))
	}

	// DHCP has nothing to lease to a port without an IPv4 address, whether it is on or off.
	var index int
	if _, err := fmt.Sscanf(path, "spec.interfaces[%d].disableDhcp", &index); err != nil {
		return false
	}
	ports := portsOf(after)
	if index >= len(ports) {
		return false
	}
	address, err := netip.ParseAddr(ports[index].DHCP.IP.Address)
	return err != nil || !address.Is4()
}

// HarmlessFact reports whether a field of Wrought's spec, such as
// [attributes location rack], may change on a machine in use.
func HarmlessFact(path []string) bool {
	return len(path) > 1 && declared().Harmless.Facts[path[0]][path[1]]
}
