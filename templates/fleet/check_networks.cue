package fleet

import (
	"net"
	"strings"
)

// _checkNetwork takes a network's values, and what _network made of them.
_checkNetwork: {
	given:   _
	network: _

	let cidr = network.cidr
	let shared = network.shared
	let isV6 = strings.Contains(cidr, ":")
	let routers = [
		if shared.gateway != _|_ {address: shared.gateway, field: ["gateway"]},
		// DHCP marks a route without a router by the zero address.
		if shared.routes != _|_ for i, route in shared.routes if !net.UnspecifiedIP(route.via) {
			address: route.via, field: ["routes", "\(i)", "via"]
		},
	]
	_assign: [if given.assign != _|_ {_checkAssign & {assign: given.assign, within: cidr}}]
	findings: [
		for finding in (_toCIDR & {typed: cidr, at: ["cidr"]}).findings {finding},
		for check in _assign for finding in check.findings {finding},

		if isV6 if shared.mtu != _|_ if shared.mtu < 1280 {code: "conflict", field: ["mtu"], message: "is below the 1280 that IPv6 needs"},

		// DHCP for IPv4 has no room for an IPv6 server.
		if !isV6 for key in ["nameservers", "ntp"] if shared[key] != _|_
		for i, server in shared[key] if server =~ ":" if !strings.HasPrefix(server, IPv4Mapped) {
			code: "wrong-family", field: [key, "\(i)"]
			message: "\(server) is IPv6, which DHCP cannot hand out on \(cidr); move it to an IPv6 network"
		},

		for router in routers let ip = router.address for finding in [
			if strings.Contains(ip, ":") != isV6 {
				code: "wrong-family", message: "\(ip) is not of the family of \(cidr)"
			},
			// A link-local router is on every link.
			if strings.Contains(ip, ":") == isV6 if !net.InCIDR(ip, cidr) if !(*given.onLink | false) if ip !~ "^fe[89ab].:" {
				code: "outside-network", message: "\(ip) is outside \(cidr); if it is reached directly, set onLink: true"
			},
			if network.ends[ip] != _|_ {
				code: "reserved-address", message: "\(ip) is the \(network.ends[ip]) of \(cidr)"
			},
		] {finding, field: router.field},

		if given.routes != _|_ for i, route in given.routes let to = ["routes", "\(i)", "to"] for finding in [
			for finding in (_toCIDR & {typed: route.to, at: to}).findings {finding},
			if strings.Contains(route.to, ":") != isV6 {
				code: "wrong-family", field: to, message: "\(route.to) is not of the family of \(cidr)"
			},
		] {finding},
	]
}
