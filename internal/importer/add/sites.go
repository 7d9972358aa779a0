package add

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"wrought.dev/wrought/schemas"
)

// noteSites points out a forgotten --site, and another site's network. Neither is
// refused, since a network may span sites.
func (a *adder) noteSites() {
	// addresses has those of each site's machines and BMCs.
	addresses := map[schemas.Name][]netip.Addr{}
	for _, machine := range a.fleet.Machines {
		own := cmp.Or(machine.Attributes, &schemas.AttributeValues{})
		if site := a.siteOf(machine.Model, own.Location); site != "" {
			addresses[site] = append(addresses[site], addressesOf(own, machine.Instance)...)
		}
	}
	var networks []schemas.Name
	for _, r := range a.requests() {
		networks = append(networks, r.network)
	}
	networks = append(networks, schemas.Name(a.BMCNetwork))

	seen := map[schemas.Name]bool{}
	for _, m := range a.arrivals {
		site := a.siteOf(m.Model, &m.location)
		switch {
		case seen[site]:
		case site == "" && len(addresses) > 0:
			a.noteOnce("the fleet has sites, and a new machine has none; --site NAME gives it one")
		default:
			for _, network := range networks {
				if users := sitesIn(a.fleet.Networks[network], addresses); len(users) > 0 && !slices.Contains(users, string(site)) {
					a.noteOnce("site %s gets addresses in network %s, which so far serves only %s", site, network, strings.Join(users, ", "))
				}
			}
		}
		seen[site] = true
	}
}

// siteOf is a machine's own site, or else its model's.
func (a *adder) siteOf(model schemas.Name, own *schemas.Location) schemas.Name {
	none := &schemas.Location{}
	return cmp.Or(cmp.Or(own, none).Site, cmp.Or(a.fleet.Models[model].Location, none).Site)
}

func addressesOf(attributes *schemas.AttributeValues, instance *schemas.InstanceValues) (all []netip.Addr) {
	if attributes.BMC != nil {
		all = append(all, bareAddress(string(attributes.BMC.Address)))
	}
	for _, link := range cmp.Or(instance, &schemas.InstanceValues{}).Interfaces {
		for _, address := range link.Addresses {
			all = append(all, bareAddress(string(address)))
		}
	}
	return all
}

func sitesIn(network schemas.Network, addresses map[schemas.Name][]netip.Addr) (sites []string) {
	prefix, _ := netip.ParsePrefix(string(network.CIDR))
	for _, site := range slices.Sorted(maps.Keys(addresses)) {
		if slices.ContainsFunc(addresses[site], prefix.Contains) {
			sites = append(sites, string(site))
		}
	}
	return sites
}
