package convert

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"wrought.dev/wrought/internal/importer/tree"
)

// defaultLease is the lease that is rendered where a network gives none.
const defaultLease = int64(86400)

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
			c.link(p, ip, p.field("dhcp.ip"))
			c.refuseSharedAddress(p, ports[:i])
		}
		if len(p.held) == 0 || !restored {
			p.TakeIf(defaultLease, "dhcp", "lease_time")
		}
	}
	c.listedAddresses(ports)
}

func (c *converter) link(p *port, ip *tree.Node, field string) {
	address := ip.Get("address")
	if address == nil {
		c.fault(ip, field+".address", "is missing")
		return
	}
	network := &tree.Node{At: address.At}
	c.subnet(ip, network, field)
	if gateway := ip.Get("gateway"); gateway != nil {
		network.Put(gateway.With(gateway.Value), "gateway")
	}

	dhcp := p.Get("dhcp")
	dhcp.TakeIf(defaultLease, "lease_time")
	for _, home := range networkHomes {
		if option := dhcp.Get(home[0]); option != nil && option.Value != "" {
			network.Put(dhcp.Take(home[0]), home[1])
		}
	}
	if vlan := wholeNumber(dhcp.Get("vlan_id")); vlan != nil {
		dhcp.Take("vlan_id")
		network.Put(vlan, "vlan")
	}
	if routes := asRoutes(dhcp.Get("classless_static_routes"), network); routes != nil {
		dhcp.Take("classless_static_routes")
		network.Put(routes, "routes")
	}

	p.held = []*tree.Node{ip}
	value := address.With(address.Value)
	c.instance.Put(value, "interfaces", p.name, "addresses", "")
	c.Addresses = append(c.Addresses, Address{Node: value, Network: network})
}

// subnet works out a network's cidr. An address that is none is left for the
// fleet's checks to report.
func (c *converter) subnet(ip, network *tree.Node, field string) {
	address, err := netip.ParseAddr(ip.Get("address").Text())
	if err != nil {
		return
	}
	if family := ip.Get("family").Int(); family != 0 && family != familyOf(address) {
		c.fault(ip.Get("family"), field+".family", "is %d, but the address is IPv%d", family, familyOf(address))
	}
	netmask, bits := ip.Get("netmask"), 64
	switch mask, _ := netip.ParseAddr(netmask.Text()); {
	case address.Is6() && netmask != nil:
		c.fault(netmask, "netmask", "is for IPv4 only; Tinkerbell does not answer an IPv6 address that has one")
	case address.Is6():
		c.Note("took an IPv6 network to be a /64, since Tinkerbell keeps no prefix length")
	case netmask == nil:
		c.fault(ip, "netmask", "is missing; Tinkerbell does not answer an IPv4 address without one")
		return
	default:
		var size int
		if bits, size = net.IPMask(mask.AsSlice()).Size(); size != 32 {
			c.fault(netmask, "netmask", "is not a netmask such as 255.255.255.0")
			return
		}
	}
	network.Put(cmp.Or(netmask, ip).With(netip.PrefixFrom(address, bits).Masked().String()), "cidr")
}

func familyOf(address netip.Addr) int64 {
	if address.Is6() {
		return 6
	}
	return 4
}

// wholeNumber returns the number that text spells, or nil.
func wholeNumber(text *tree.Node) *tree.Node {
	if n, err := strconv.ParseInt(text.Text(), 10, 32); err == nil {
		return text.With(n)
	}
	return nil
}

// asRoutes returns DHCP's routes as a network's, if those give them back: a
// network with a gateway is rendered with a default route.
func asRoutes(options, network *tree.Node) *tree.Node {
	subnet, _ := netip.ParsePrefix(network.Get("cidr").Text())
	if options.Filled() == nil || !subnet.Addr().Is4() {
		return nil
	}
	routes := &tree.Node{At: options.At, IsList: true}
	complete := network.Get("gateway") == nil
	for _, option := range options.All() {
		to, via := option.Get("destination_descriptor"), option.Get("router")
		destination, _ := netip.ParsePrefix(to.Text())
		router, _ := netip.ParseAddr(via.Text())
		if !destination.IsValid() || destination != destination.Masked() || !subnet.Contains(router) && !router.IsUnspecified() {
			return nil
		}
		route := &tree.Node{At: option.At}
		route.Put(to.With(to.Value), "to")
		route.Put(via.With(via.Value), "via")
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
	flags := make([]*tree.Node, len(ports))
	for i, p := range ports {
		if len(p.held) > len(listed) {
			return
		}
		for _, entry := range listed[:len(p.held)] {
			own := &tree.Node{At: entry.At}
			own.Children = slices.DeleteFunc(slices.Clone(entry.Children), func(field *tree.Node) bool {
				return field.Key != "public" && field.Key != "management"
			})
			same := func(ip *tree.Node) bool { return agrees(entry, ip) }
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
func agrees(listed, ip *tree.Node) bool {
	address, err := netip.ParseAddr(ip.Get("address").Text())
	return err == nil && listed.Get("address").Text() == ip.Get("address").Text() &&
		cmp.Or(listed.Get("family").Int(), familyOf(address)) == familyOf(address) &&
		!slices.ContainsFunc([]string{"netmask", "gateway"}, func(key string) bool {
			return listed.Get(key) != nil && listed.Get(key).Text() != ip.Get(key).Text()
		})
}
