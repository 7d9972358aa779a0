package templates

import (
	"list"
	"strings"
)

// _wiring works out what each port answers DHCP for.
_wiring: {
	attributes: _
	instance:   _

	// Cluster API's provider boots the first interface.
	ports: [
		if instance.bootInterface != _|_ {instance.bootInterface},
		if instance.bootInterface != _|_ if len(attributes.interfaces) > 1
		for name in list.SortStrings([for name, _ in attributes.interfaces if name != instance.bootInterface {name}]) {name},
	]

	// A bond's addresses go on its boot member, or else on its first.
	links: [if instance.interfaces != _|_ for name, Link in instance.interfaces {
		link: Link
		if instance.bonds[name] == _|_ {port: name, kind: "0"}
		if instance.bonds[name] != _|_ {
			port: [for member in instance.bonds[name].members if member == instance.bootInterface {member}, instance.bonds[name].members[0]][0]
			kind: "1\(name)"
		}
	}]

	// refused are the ports that `dhcp: false` covers.
	refused: {
		if instance.interfaces != _|_ for name, link in instance.interfaces if link.dhcp != _|_ if !link.dhcp {
			(name): true
			if instance.bonds[name] != _|_ for member in instance.bonds[name].members {(member): true}
		}
	}

	// These keys sort a port's addresses: IPv4 before IPv6, the port's own before
	// a bond's, then routed, then untagged, then by name.
	_ranked: {
		for l in links if l.link.addresses != _|_ for Name, entry in l.link.addresses {
			(l.port): "\(entry.address =~ ":") \(l.kind) \(entry.gateway == _|_) \(entry.vlan != _|_) \(Name)": {name: Name, network: entry}
		}
	}

	// held are each port's addresses, with the one that it is leased in front: that of
	// bootNetwork, or else the first untagged IPv4 address, since DHCP arrives untagged.
	held: {
		for port, entries in _ranked {
			let keys = list.SortStrings([for key, _ in entries {key}])
			let leased = [
				if len(keys) > 1 if instance.bootNetwork != _|_ if port == instance.bootInterface
				for key in keys if entries[key].name == instance.bootNetwork {key},
				if len(keys) > 1 for key in keys if entries[key].network.vlan == _|_ if entries[key].network.address !~ ":" {key},
				keys[0],
			][0]
			(port): [for key in [leased, for other in keys if other != leased {other}] {
				network: entries[key].network
				ip: {
					address: network.address
					if network.address =~ ":" {family: 6}
					if network.address !~ ":" {family: 4, netmask: _netmasks[network.prefix]}
					if network.gateway != _|_ {gateway: network.gateway}
				}
			}]
		}
	}
}

_rendering: {
	wired:      _
	attributes: _
	instance:   _

	// addresses are metadata.instance.ips.
	addresses: [for port in wired.ports if wired.held[port] != _|_ for held in wired.held[port] {
		if instance.tinkerbell.interfaces[port].ips == _|_ {held.ip}
		if instance.tinkerbell.interfaces[port].ips != _|_ {held.ip, instance.tinkerbell.interfaces[port].ips}
	}]

	// entries are spec.interfaces.
	entries: [for port in wired.ports {
		netboot: _netboot

		// With DHCP on, Tinkerbell leases 0.0.0.0 to a port without an address, and
		// crashes on one with an IPv6 address.
		disableDhcp: wired.refused[port] != _|_ || wired.held[port][0].ip.netmask == _|_
		dhcp: {
			mac:      attributes.interfaces[port].mac
			hostname: instance.hostname
			if attributes.arch != _|_ {arch: attributes.arch}
			if attributes.firmware != _|_ {uefi: attributes.firmware == "uefi"}
			if wired.held[port] == _|_ {lease_time: _leaseSeconds}
			if wired.held[port] != _|_ let first = wired.held[port][0] {
				ip: first.ip
				for key, value in first.network if _dhcpKeys[key] != _|_ {(_dhcpKeys[key]): value}
				if first.network.leaseSeconds == _|_ {lease_time: _leaseSeconds}
				if first.network.vlan != _|_ {vlan_id: "\(first.network.vlan)"}
				if first.network.routes[0] != _|_ if first.network.address !~ ":" {
					classless_static_routes: (_dhcpRoutes & {of: first.network}).out
				}
			}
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

// Without a lease, Tinkerbell hands out one of no time at all.
_leaseSeconds: 86400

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
