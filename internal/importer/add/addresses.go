package add

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/fleet/assign"
	"wrought.dev/wrought/schemas"
)

// request is one --network. Its link is empty unless the user named one.
type request struct{ network, link schemas.Name }

func (o Options) requests() (all []request) {
	for _, text := range o.Networks {
		network, link, _ := strings.Cut(text, "=")
		all = append(all, request{schemas.Name(network), schemas.Name(link)})
	}
	return all
}

func (a *adder) checkNetworks() error {
	asked := map[schemas.Name]bool{}
	for _, r := range a.requests() {
		if asked[r.network] || r.network == "" {
			return fmt.Errorf("--network: name each network once, as NAME or NAME=LINK")
		}
		if err := mustHave(a.fleet.Networks, "--network", "network", string(r.network)); err != nil {
			return err
		}
		asked[r.network] = true
	}
	return mustHave(a.fleet.Networks, "--bmc-network", "network", a.BMCNetwork)
}

// assignAddresses keeps the addresses that the source gives, and hands out the rest.
func (a *adder) assignAddresses() error {
	requests := a.requests()
	used := assign.InUse(a.fleet).With(a.placeGiven(requests)...)
	handOut := func(network schemas.Name, has func(*arrival) bool, give func(*arrival, netip.Addr)) error {
		waiting := slices.DeleteFunc(slices.Clone(a.arrivals), has)
		var taken []netip.Addr
		for address := range used.Free(a.fleet.Networks[network]).All() {
			if len(taken) == len(waiting) {
				break
			}
			give(waiting[len(taken)], address)
			taken = append(taken, address)
		}
		if len(taken) < len(waiting) {
			return fmt.Errorf("network %s (%s) is full: it has %d free of the %d addresses needed; widen its cidr or its assign",
				network, a.fleet.Networks[network].CIDR, len(taken), len(waiting))
		}
		used = used.With(taken...)
		return nil
	}

	for _, r := range requests {
		has := func(m *arrival) bool { return m.hasAddressIn(r.network) }
		if err := handOut(r.network, has, func(m *arrival, address netip.Addr) { a.connect(m, r, address) }); err != nil {
			return err
		}
	}
	if a.BMCNetwork != "" {
		has := func(m *arrival) bool { return m.bmc.Address != "" }
		if err := handOut(schemas.Name(a.BMCNetwork), has, func(m *arrival, address netip.Addr) { m.bmc.Address = schemas.Host(address.String()) }); err != nil {
			return err
		}
	}
	for _, m := range a.arrivals {
		a.noteUnreachable(m)
	}
	return nil
}

// placeGiven puts each address of the source in its network, and returns them all.
func (a *adder) placeGiven(asked []request) (given []netip.Addr) {
	candidates := slices.Clone(asked)
	for _, name := range slices.Sorted(maps.Keys(a.fleet.Networks)) {
		candidates = append(candidates, request{network: name})
	}
	prefixes := make([]netip.Prefix, len(candidates))
	for i, r := range candidates {
		prefixes[i], _ = netip.ParsePrefix(string(a.fleet.Networks[r.network].CIDR))
	}
	for _, m := range a.arrivals {
		given = append(append(given, m.addresses...), bareAddress(string(m.bmc.Address)))
		for _, address := range m.addresses {
			switch at := slices.IndexFunc(prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) }); {
			case at < 0:
				a.report(m, finding.InvalidValue, "has an address that is in none of the fleet's networks; add its network, or leave its column out with --column HEADING=")
			case m.hasAddressIn(candidates[at].network):
				a.report(m, finding.Duplicate, "has two addresses in network %s", candidates[at].network)
			default:
				a.connect(m, candidates[at], address)
			}
		}
	}
	return given
}

func (m *arrival) hasAddressIn(network schemas.Name) bool {
	for _, link := range m.Instance.Interfaces {
		if link.Addresses[network] != "" {
			return true
		}
	}
	return false
}

// connect puts an address on the link asked for, or else on the pool's bond, or else
// on the boot interface.
func (a *adder) connect(m *arrival, r request, address netip.Addr) {
	name := cmp.Or(r.link, a.bootLink(m))
	bonds := a.poolOf(m).Bonds
	if _, isBond := bonds[name]; r.link == "" && !isBond && len(bonds) > 0 {
		if len(bonds) > 1 {
			a.report(m, finding.Conflict, "pool %s has several bonds, and none has the boot interface; pass --network %s=LINK", m.Pool, r.network)
		}
		name = slices.Min(slices.Collect(maps.Keys(bonds)))
	}
	link := m.Instance.Interfaces[name]
	put(&link.Addresses, r.network, schemas.IP(address.String()))
	put(&m.Instance.Interfaces, name, link)
}

// bootLink is the boot interface, or the bond that it is in.
func (a *adder) bootLink(m *arrival) schemas.Name {
	boot := a.bootInterfaceOf(m)
	for name, bond := range a.poolOf(m).Bonds {
		if slices.Contains(bond.Members, boot) {
			return name
		}
	}
	return boot
}

func (a *adder) noteUnreachable(m *arrival) {
	if m.Instance.Interfaces[a.bootLink(m)].Addresses == nil {
		a.noteOnce("the boot interface has no address, so Tinkerbell leases it none; --network NAME=%s gives it one", a.bootLink(m))
	}
	if m.bmc.MAC != "" && m.bmc.Address == "" {
		m.bmc.MAC = ""
		a.noteOnce("left out the BMCs' MACs, since a BMC needs an address; --bmc-network NAME gives it one")
	}
}
