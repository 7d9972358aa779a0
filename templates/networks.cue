package templates

import (
	"encoding/json"
	"net"
	"strings"
)

Fleet: {
	settings: _
	_networks: {
		{}
		for Name, Declared in settings.networks {(Name): _network & {name: Name, declared: Declared}}
	}
	_networkData: json.Unmarshal(json.Marshal({
		for name, network in _networks if network.valid {
			(name): {cidr: network.cidr, shared: network.shared, ends: network.ends}
		}
	}))
}

// _network works out once what each address in a network needs.
_network: {
	name:     string
	declared: _
	faults: {}

	valid: net.ParseCIDR(declared.cidr) != _|_
	if !valid {faults: cidr: "\(declared.cidr) is not a network": {code: "invalid-network", path: ["cidr"]}}
	if valid {
		let parsed = net.ParseCIDR(declared.cidr)
		let isV6 = strings.Contains(declared.cidr, ":")

		cidr: declared.cidr
		shared: {
			prefix: parsed.prefix_len
			for key, value in declared if key !~ "^(cidr|gateway|nameservers|ntp|routes)$" {(key): value}
			for key, value in declared if key == "nameservers" || key == "ntp" {(key): [for ip in value {net.IPString(ip)}]}
			if declared.gateway != _|_ {gateway: net.IPString(declared.gateway)}
			if declared.routes != _|_ {
				routes: [for route in declared.routes {
					to: (_toCIDR & {typed: route.to}).out
					via: net.IPString(route.via)
				}]
			}
		}

		// A point-to-point network has no network or broadcast address.
		ends: {
			if parsed.prefix_len < [if isV6 {127}, 31][0] {
				(parsed.prefix_addr): "network address"
				if !isV6 {(parsed.broadcast_addr): "broadcast address"}
			}
		}
		claims: [
			for address, end in ends {"address \(address)\t\t\t#end\t\(end) of network \(name)"},
			if shared.gateway != _|_ {"address \(strings.TrimPrefix(shared.gateway, _ipv4Mapped))\t\t\t#gateway\tgateway of network \(name)"},
		]

		// DHCP for IPv4 has no room for an IPv6 server.
		if !isV6 for key in ["nameservers", "ntp"] if shared[key] != _|_ for i, server in shared[key] if server =~ ":" if server !~ "^\(_ipv4Mapped)" {
			faults: "\(key).\(i)": "\(server) is IPv6, which DHCP cannot hand out on \(cidr); move it to an IPv6 network": {code: "wrong-family", path: [key, "\(i)"]}
		}

		faults: (_toCIDR & {typed: cidr, field: "cidr"}).faults

		_routers: {
			if shared.gateway != _|_ {gateway: shared.gateway}
			if shared.routes != _|_ for i, route in shared.routes {
				// DHCP marks a route without a router by the zero address.
				if !net.UnspecifiedIP(route.via) {"routes.\(i).via": route.via}
			}
		}
		for field, router in _routers {
			if strings.Contains(router, ":") != isV6 {
				faults: (field): "\(router) is not of the family of \(cidr)": {code: "wrong-family", path: strings.Split(field, ".")}
			}
			if strings.Contains(router, ":") == isV6 && !net.InCIDR(router, cidr) && !(*declared.onLink | false) && router !~ _linkLocal {
				faults: (field): "\(router) is outside \(cidr); if it is reached directly, set onLink: true": {code: "outside-network", path: strings.Split(field, ".")}
			}
			if ends[router] != _|_ {
				faults: (field): "\(router) is the \(ends[router]) of \(cidr)": {code: "reserved-address", path: strings.Split(field, ".")}
			}
		}

		if declared.routes != _|_ for i, route in declared.routes {
			faults: (_toCIDR & {typed: route.to, field: "routes.\(i).to"}).faults
			if strings.Contains(route.to, ":") != isV6 {
				faults: "routes.\(i).to": "\(route.to) is not of the family of \(cidr)": {code: "wrong-family", path: ["routes", "\(i)", "to"]}
			}
		}
	}
}

// A link-local router is on every link.
_linkLocal: "^fe[89ab].:"

// _toCIDR spells a network the canonical way. Host bits are a fault, since
// either the address or the prefix length is mistyped.
_toCIDR: {
	typed: string
	field: *"" | string

	let parsed = net.ParseCIDR(typed)
	out: *"\(parsed.prefix_addr)/\(parsed.prefix_len)" | typed
	faults: {
		if parsed == _|_ {(field): "\(typed) is not a network": {code: "invalid-network", path: strings.Split(field, ".")}}
		if parsed != _|_ if net.IPString(strings.Split(typed, "/")[0]) != parsed.prefix_addr {
			(field): "\(typed) has host bits set; the network is \(out)": {code: "invalid-network", path: strings.Split(field, ".")}
		}
	}
}
