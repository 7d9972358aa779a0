// Package osconfig renders what the installed OS is given. It knows no provisioner,
// and is written in the manner that package fleet explains.
//
//	NetworkConfig  a Hardware's spec -> netplan's version 2
//	Check...       instance data -> what no OS could set up
//	UserData       a template and a machine -> user data
//
// No result depends on the order of a map's keys, which differs from route to route.
package osconfig

import "list"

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

// _preferred puts addresses and DHCP clients in the order of their right to a default
// route. The metadata service knows a machine by the address that it is leased, so
// that one leads where the values name no other.
//
// In:  links, a _links; among, some of its addresses and clients.
// Out: out, the same in order.
_preferred: {
	links: _
	among: _

	let instance = links.instance
	_byRank: {for one in among {
		let place = [
			if instance.preferredGateways != _|_ for i, name in instance.preferredGateways
			if name == one.link || name == (*one.network | "") {10 + i},
			99,
		][0]
		let boots = one.link == (*instance.bootInterface | "") || links.bondOf[instance.bootInterface][one.link] != _|_
		if one.entry == _|_ {"\(place) dhcp \(!boots) \(one.link)": one}
		if one.entry != _|_ {
			"\(place) address \(!boots) \(one.network != (*instance.bootNetwork | "")) \(one.entry.vlan != _|_) \(one.network) \(one.link)": one
		}
	}}
	out: [for rank in list.SortStrings([for rank, _ in _byRank {rank}]) {_byRank[rank]}]
}
