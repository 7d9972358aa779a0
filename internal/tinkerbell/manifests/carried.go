package manifests

import (
	"net"
	"net/netip"
	"slices"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/importer/inventory"
)

// An object that Wrought rendered carries what v1alpha1 cannot hold in an
// annotation. Tinkerbell's own fields win over it, since someone may have
// edited them.

// readCarried returns the annotation's spec, or nil for one that Wrought did not write.
func readCarried(annotation *document.Node) *document.Node {
	roots, broken := parseAt(annotation.At, []byte(annotation.Text()))
	if c := (&conformer{}); broken == nil && len(roots) == 1 && c.conform(roots[0], carriedForm) && len(c.findings) == 0 {
		return roots[0]
	}
	return nil
}

// carriedNames returns the names that the ports or disks had, found by their
// key, or nil unless those render them in the same order.
func (c *converter) carriedNames(section, key string, values []string) []string {
	parts := c.carried.Get("attributes", section).All()
	if len(parts) == 0 {
		return nil
	}
	var names []string
	for _, value := range values {
		if i := slices.IndexFunc(parts, func(part *document.Node) bool { return part.Get(key).Text() == value }); i >= 0 {
			names = append(names, parts[i].Key)
		}
	}
	keyed := slices.DeleteFunc(slices.Clone(parts), func(part *document.Node) bool { return part.Get(key) == nil })
	if len(names) == 0 || len(names) != len(values) || len(keyed) != len(values) ||
		!slices.IsSorted(names[1:]) || len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) {
		c.Note("left out what the annotation wrought.dev/spec says of " + section + ", which have been edited since")
		c.carried.Take("attributes", section)
		return nil
	}
	return names
}

// restoreLinks brings back the links and bonds, if each port still has the
// address and the network that they gave it.
func (c *converter) restoreLinks(ports []*port) bool {
	links, bonds := c.carried.Get("instance", "interfaces"), c.carried.Get("instance", "bonds")
	if links == nil && bonds == nil {
		return false
	}
	held, offered := make([][]*document.Node, len(ports)), make([]*document.Node, len(ports))
	candidates := make([][]candidate, len(ports))
	intact := c.carried.Get("attributes", "interfaces") != nil
	for i, p := range ports {
		ip := p.Get("dhcp", "ip")
		for _, link := range links.All() {
			if speaker(link.Key, bonds, ports[0].name) != p.name {
				continue
			}
			for _, entry := range link.Get("addresses").All() {
				candidates[i] = append(candidates[i], candidate{entry, link.Key != p.name})
				if held[i] = append(held[i], asIP(entry)); ip != nil && agrees(ip, asIP(entry)) {
					offered[i] = entry
				}
			}
		}
		intact = intact && (offered[i] != nil || ip == nil && held[i] == nil)
	}
	if !intact {
		c.Note("left out what the annotation wrought.dev/spec says of links and bonds, which have been edited since")
		return false
	}

	for i, p := range ports {
		if p.held = held[i]; offered[i] != nil {
			c.keepLease(p, offered[i], candidates[i])
			takeRendered(p.Get("dhcp"), offered[i])
		}
	}
	for _, link := range links.All() {
		if dhcp := link.Get("dhcp"); dhcp != nil && !dhcp.Bool() {
			restoreDisabled(link, speaker(link.Key, bonds, ports[0].name), ports)
		}
		for i, entry := range link.Get("addresses").All() {
			address := entry.Get("address").WithText(entry.Get("address").Text())
			if address == nil {
				continue
			}
			address.Key, link.Get("addresses").Children[i] = entry.Key, address
			c.Addresses = append(c.Addresses, inventory.Address{Node: address, NetworkName: entry.Key, Network: asNetwork(entry)})
		}
	}
	c.Instance.Put(links, "interfaces")
	c.Instance.Put(bonds, "bonds")
	c.Instance.Put(c.carried.Get("instance", "preferredGateways"), "preferredGateways")
	return true
}

// restoreDisabled keeps DHCP off on the link, if it is still off on its port.
func restoreDisabled(link *document.Node, name string, ports []*port) {
	if i := slices.IndexFunc(ports, func(p *port) bool { return p.name == name }); i < 0 || !ports[i].Get("disableDhcp").Bool() {
		link.Take("dhcp")
	}
}

// speaker returns the port that answers DHCP for a link.
func speaker(link string, bonds *document.Node, boot string) string {
	members := bonds.Get(link, "members").All()
	switch {
	case len(members) == 0:
		return link
	case slices.ContainsFunc(members, func(member *document.Node) bool { return member.Text() == boot }):
		return boot
	}
	return members[0].Text()
}

// asIP returns a carried address in the form of dhcp.ip.
func asIP(entry *document.Node) *document.Node {
	ip := &document.Node{Children: slices.Clone(entry.Children)}
	if address, _ := netip.ParseAddr(entry.Get("address").Text()); address.Is4() {
		ip.Put(entry.WithText(net.IP(net.CIDRMask(int(entry.Get("prefix").Int()), 32)).String()), "netmask")
	}
	return ip
}

func asNetwork(entry *document.Node) *document.Node {
	address, _ := netip.ParseAddr(entry.Take("address").Text())
	network := &document.Node{At: entry.At}
	network.Put(entry.WithText(netip.PrefixFrom(address, int(entry.Take("prefix").Int())).Masked().String()), "cidr")
	network.Underlay(entry)
	return network
}

// takeRendered takes the DHCP options that are as the network gives them.
func takeRendered(dhcp, network *document.Node) {
	for _, home := range networkHomes {
		if dhcp.Get(home[0]).Equal(network.Get(home[1])) {
			dhcp.Take(home[0])
		}
	}
	if network.Get("leaseSeconds") == nil {
		dhcp.TakeInt(defaultLease, "lease_time")
	}
	if inventory.WholeNumber(dhcp.Get("vlan_id")).Equal(network.Get("vlan")) && network.Get("vlan") != nil {
		dhcp.Take("vlan_id")
	}

	// The default route that is rendered with the others is not among the network's.
	routes, options := network.Get("routes").All(), dhcp.Get("classless_static_routes").All()
	if extra := len(options) - 1; extra == len(routes) && options[extra].Get("destination_descriptor").Text() == "0.0.0.0/0" &&
		options[extra].Get("router").Text() == network.Get("gateway").Text() {
		options = options[:extra]
	}
	if len(routes) > 0 && slices.EqualFunc(routes, options, func(route, option *document.Node) bool {
		return route.Get("to").Text() == option.Get("destination_descriptor").Text() && route.Get("via").Text() == option.Get("router").Text()
	}) {
		dhcp.Take("classless_static_routes")
	}
}

// restoreCarried brings back the facts and keys that have no field in v1alpha1.
func (c *converter) restoreCarried() {
	if c.carried == nil {
		return
	}
	if mac := c.carried.Take("attributes", "bmc").Get("mac"); c.Attributes.Get("bmc") != nil {
		c.Attributes.Put(mac, "bmc", "mac")
	}
	c.Attributes.Underlay(c.carried.Get("attributes"))

	keys := c.carried.Get("instance", "sshKeys")
	c.Instance.Put(keys, "sshKeys")
	if keys != nil && keys.Equal(c.spec.Get("metadata", "instance", "ssh_keys")) {
		c.PassThrough.Put(c.spec.Take("metadata", "instance", "ssh_keys").WithBool(true), "consoleLogins")
	}
}
