package tinkerbell

import (
	"list"
	"strings"
)

// _interfaces renders spec.interfaces from what _wiring worked out.
_interfaces: {
	wiring: _

	let attributes = wiring.attributes
	let instance = wiring.instance
	out: [for port in wiring.ports {
		netboot: _netboot
		dhcp: {
			mac:      attributes.interfaces[port].mac
			hostname: instance.hostname
			if attributes.arch != _|_ {arch: attributes.arch}
			if attributes.firmware != _|_ {uefi: attributes.firmware == "uefi"}
		}

		// With DHCP on, Tinkerbell leases 0.0.0.0 to a port without an address, and
		// crashes on one with an IPv6 address.
		if wiring.held[port] == _|_ {
			disableDhcp: true
			dhcp: lease_time: _leaseSeconds
		}
		if wiring.held[port] != _|_ let first = wiring.held[port][0] {
			disableDhcp: wiring.refused[port] != _|_ || first.ip.family == 6
			dhcp: {
				ip: first.ip
				for key, name in _dhcpKeys if first.network[key] != _|_ {(name): first.network[key]}
				lease_time: [if first.network.leaseSeconds != _|_ {first.network.leaseSeconds}, _leaseSeconds][0]
				if first.network.vlan != _|_ {vlan_id: "\(first.network.vlan)"}
				if first.network.routes[0] != _|_ if first.ip.family == 4 {
					classless_static_routes: (_dhcpRoutes & {of: first.network}).out
				}
			}
		}
	}]

	// Tinkerbell arms all ports together, so all get the same.
	_netboot: {
		if instance.outOfService != _|_ {allowPXE: false}
		if instance.netboot.policy != "onDemand" if instance.outOfService == _|_ {allowPXE: instance.netboot.policy == "always"}
		if instance.netboot.installer != _|_ {osie: instance.netboot.installer}
		if instance.netboot.ipxe != _|_ {
			ipxe: {for key, value in instance.netboot.ipxe {(strings.Replace(key, "script", "contents", 1)): value}}
		}
	}
}

// Without a lease, Tinkerbell hands out one of no time at all.
_leaseSeconds: 86400

_dhcpKeys: {nameservers: "name_servers", ntp: "time_servers", domain: "domain_name"}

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
