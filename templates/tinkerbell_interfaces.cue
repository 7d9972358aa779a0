package templates

import (
	"list"
	"strings"
)

_tinkerbell: {
	attributes: _
	instance:   _

	// Cluster API's provider boots the first interface.
	_ports: [
		if instance.bootInterface != _|_ {instance.bootInterface},
		if instance.bootInterface != _|_ if len(attributes.interfaces) > 1
		for name in (_sortedKeys & {of: attributes.interfaces}).out if name != instance.bootInterface {name},
	]

	// _links are the links that each port answers DHCP for: its own, and a bond's
	// if it is the bond's boot member, or else its first.
	_links: {
		if instance.interfaces != _|_ for name, link in instance.interfaces {
			if instance.bonds[name] == _|_ {(name): "0": link}
			if instance.bonds[name] != _|_ {
				let members = instance.bonds[name].members
				([if list.Contains(members, instance.bootInterface) {instance.bootInterface}, members[0]][0]): "1\(name)": link
			}
		}
	}

	// _held are each port's addresses, the one for DHCP first: IPv4 before IPv6,
	// the port's before the bond's, then routed, then untagged, then by name.
	_held: {
		for port, links in _links {
			let ranked = {
				for rank, link in links if link.addresses != _|_ for network, entry in link.addresses {
					"\(entry.address =~ ":") \(rank) \(entry.gateway == _|_) \(entry.vlan != _|_) \(network)": entry
				}
			}
			(port): [for key in list.SortStrings([for key, _ in ranked {key}]) {
				entry: ranked[key]
				ip: {
					address: entry.address
					if entry.address =~ ":" {family: 6}
					if entry.address !~ ":" {family: 4, netmask: _netmasks[entry.prefix]}
					if entry.gateway != _|_ {gateway: entry.gateway}
				}
			}]
		}
	}

	// addresses are metadata.instance.ips.
	addresses: [for port in _ports if _held[port] != _|_ for held in _held[port] {
		held.ip
		if instance.tinkerbell.interfaces[port].ips != _|_ {instance.tinkerbell.interfaces[port].ips}
	}]

	// entries are spec.interfaces.
	entries: [for port in _ports {
		let entry = {
			netboot: _netboot
			disableDhcp: list.Contains([if _links[port] != _|_ for _, link in _links[port] if link.dhcp != _|_ {link.dhcp}], false)
			dhcp: {
				mac:      attributes.interfaces[port].mac
				hostname: instance.hostname
				if attributes.arch != _|_ {arch: attributes.arch}
				if attributes.firmware != _|_ {uefi: attributes.firmware == "uefi"}
				if _held[port][0].entry.leaseSeconds == _|_ {lease_time: 86400}
				if _held[port][0] != _|_ {
					let network = _held[port][0].entry
					ip: _held[port][0].ip
					for key, value in network if _dhcpKeys[key] != _|_ {(_dhcpKeys[key]): value}
					if network.vlan != _|_ {vlan_id: "\(network.vlan)"}
					if network.routes[0] != _|_ if network.address !~ ":" {
						classless_static_routes: (_dhcpRoutes & {of: network}).out
					}
				}
			}
		}
		if instance.tinkerbell.interfaces[port] == _|_ {entry}
		if instance.tinkerbell.interfaces[port] != _|_ {
			(_merge & {base: entry, own: {for key, value in instance.tinkerbell.interfaces[port] if key != "ips" {(key): value}}}).out
		}
	}]

	// Tinkerbell arms all ports together, so all get the same.
	_netboot: {
		if instance.netboot.policy != "onDemand" {allowPXE: instance.netboot.policy == "always"}
		if instance.netboot.installer != _|_ {osie: instance.netboot.installer}
		if instance.netboot.ipxe != _|_ {
			ipxe: {for key, value in instance.netboot.ipxe {(strings.Replace(key, "script", "contents", 1)): value}}
		}
	}
}

_dhcpKeys: {nameservers: "name_servers", ntp: "time_servers", domain: "domain_name", leaseSeconds: "lease_time"}

// A DHCP client that is sent routes ignores the gateway (RFC 3442), so the
// default route goes with them.
_dhcpRoutes: {
	of: _
	out: [
		for route in of.routes {destination_descriptor: route.to, router: route.via},
		if of.gateway != _|_ if !list.Contains([for route in of.routes {route.to}], "0.0.0.0/0") {
			destination_descriptor: "0.0.0.0/0", router: of.gateway
		},
	]
}

// _netmasks are the dotted IPv4 masks, by prefix length.
_netmasks: [
	"0.0.0.0",
	for form in [["", ".0.0.0"], ["255.", ".0.0"], ["255.255.", ".0"], ["255.255.255.", ""]]
	for octet in [128, 192, 224, 240, 248, 252, 254, 255] {"\(form[0])\(octet)\(form[1])"},
]
