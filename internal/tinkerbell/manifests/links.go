package manifests

import (
	"cmp"
	"net/netip"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
	"wrought.dev/wrought/internal/importer/inventory"
)

// defaultLease is the lease that is rendered where a network gives none.
const defaultLease = 86400

// networkHomes pair a DHCP option with a network's field.
var networkHomes = [][2]string{
	{"name_servers", "nameservers"}, {"domain_name", "domain"}, {"time_servers", "ntp"}, {"lease_time", "leaseSeconds"},
}

// links converts each port's address, with the network around it.
func (c *converter) links(ports []*port) {
	restored := c.restoreLinks(ports)
	for i, p := range ports {
		c.switchDHCP(p)
		if ip := p.Take("dhcp", "ip").Filled(); ip != nil && !restored {
			c.link(p, ip)
			c.refuseSharedAddress(p, ports[:i])
		}
		if len(p.held) == 0 || !restored {
			p.TakeInt(defaultLease, "dhcp", "lease_time")
		}
	}
	c.listedAddresses(ports)
}

func (c *converter) link(p *port, ip *document.Node) {
	address := ip.Get("address")
	if address == nil {
		c.Reportf(ip, p.field("dhcp", "ip", "address"), finding.MissingField, "is missing")
		return
	}
	if parsed, err := netip.ParseAddr(address.Text()); err == nil {
		if family := ip.Get("family"); family.Int() != 0 && family.Int() != familyOf(parsed) {
			c.Reportf(family, p.field("dhcp", "ip", "family"), finding.Conflict, "is %d, but the address is IPv%d", family.Int(), familyOf(parsed))
		}
	}
	network := c.AddAddress(p.name, inventory.IP{At: ip.At, Address: address, Netmask: ip.Get("netmask"), Gateway: ip.Get("gateway")})
	p.held = []*document.Node{ip}

	dhcp := p.Get("dhcp")
	dhcp.TakeInt(defaultLease, "lease_time")
	for _, home := range networkHomes {
		if option := dhcp.Get(home[0]); option != nil && (option.Kind != document.Text || option.Raw != "") {
			network.Put(dhcp.Take(home[0]), home[1])
		}
	}
	if vlan := inventory.WholeNumber(dhcp.Get("vlan_id")); vlan != nil {
		dhcp.Take("vlan_id")
		network.Put(vlan, "vlan")
	}
	if routes := asRoutes(dhcp.Get("classless_static_routes"), network); routes != nil {
		dhcp.Take("classless_static_routes")
		network.Put(routes, "routes")
	}
}

func familyOf(address netip.Addr) int64 {
	if address.Is6() {
		return 6
	}
	return 4
}

// asRoutes returns DHCP's routes as a network's, if those give them back: a
// network with a gateway is rendered with a default route.
func asRoutes(options, network *document.Node) *document.Node {
	subnet, _ := netip.ParsePrefix(network.Get("cidr").Text())
	if options.Filled() == nil || !subnet.Addr().Is4() {
		return nil
	}
	routes := &document.Node{At: options.At, Kind: document.List}
	complete := network.Get("gateway") == nil
	for _, option := range options.All() {
		to, via := option.Get("destination_descriptor"), option.Get("router")
		destination, _ := netip.ParsePrefix(to.Text())
		router, _ := netip.ParseAddr(via.Text())
		if !destination.IsValid() || destination != destination.Masked() || !subnet.Contains(router) && !router.IsUnspecified() {
			return nil
		}
		route := &document.Node{At: option.At}
		route.Put(to.WithText(to.Text()), "to")
		route.Put(via.WithText(via.Text()), "via")
		routes.Children, complete = append(routes.Children, route), complete || destination.Bits() == 0
	}
	if !complete {
		return nil
	}
	return routes
}

// listedAddresses takes metadata.instance.ips if it says no more than the ports
// do, so that an address is written once.
func (c *converter) listedAddresses(ports []*port) {
	listed := c.spec.Get("metadata", "instance", "ips").All()
	flags := make([]*document.Node, len(ports))
	for i, p := range ports {
		if len(p.held) > len(listed) {
			return
		}
		for _, entry := range listed[:len(p.held)] {
			own := &document.Node{At: entry.At}
			own.Children = slices.DeleteFunc(slices.Clone(entry.Children), func(field *document.Node) bool {
				return field.Key != "public" && field.Key != "management"
			})
			same := func(ip *document.Node) bool { return agrees(entry, ip) }
			if flags[i] = cmp.Or(flags[i], own); flags[i].Fingerprint() != own.Fingerprint() || !slices.ContainsFunc(p.held, same) {
				return
			}
		}
		listed = listed[len(p.held):]
	}
	if len(listed) > 0 {
		return
	}
	c.spec.Take("metadata", "instance", "ips")
	for i, p := range ports {
		p.Put(flags[i].Filled(), "ips")
	}
}

// agrees says whether a listed address holds nothing that a port's does not.
func agrees(listed, ip *document.Node) bool {
	address, err := netip.ParseAddr(ip.Get("address").Text())
	return err == nil && listed.Get("address").Text() == ip.Get("address").Text() &&
		cmp.Or(listed.Get("family").Int(), familyOf(address)) == familyOf(address) &&
		!slices.ContainsFunc([]string{"netmask", "gateway"}, func(key string) bool {
			return listed.Get(key) != nil && listed.Get(key).Text() != ip.Get(key).Text()
		})
}
