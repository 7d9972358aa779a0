// Package osconfig renders what the installed OS is given. It knows no provisioner,
// and is written in the manner that package fleet explains.
//
//	NetworkConfig  a Hardware's spec -> netplan's version 2
//	Check...       instance data -> what no OS could set up
//	UserData       a template and a machine -> user data
//
// No result depends on the order of a map's keys, which differs from route to route.
package osconfig

// _links works out what the OS holds.
//
// In:  instance, completed data.
// Out: bondOf, each member's bond; addresses, with their link, network and entry, and
// the routers that could be the default; clients, the links that ask DHCP.
_links: {
	instance: _

	bondOf: {
		if instance.bonds != _|_ for name, bond in instance.bonds if bond.members != _|_
		for member in bond.members {(member): (name): true}
	}

	// A member's own address serves the installer only.
	addresses: [
		if instance.interfaces != _|_ for Link, config in instance.interfaces if bondOf[Link] == _|_ if config.addresses != _|_
		for Network, Entry in config.addresses {
			link:    Link
			network: Network
			entry:   Entry

			// As in DHCP, a static route to everywhere replaces the gateway.
			routers: [
				if Entry.routes != _|_ for route in Entry.routes if route.to =~ _everywhere {route.via},
				if Entry.gateway != _|_ {Entry.gateway},
			]
		},
	]
	clients: [
		if instance.interfaces != _|_ for name, config in instance.interfaces
		if config.dhcpClient != _|_ if config.dhcpClient != "none" {link: name, asks: config.dhcpClient},
	]
}

_everywhere: "/0$"
