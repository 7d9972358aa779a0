package fleet

import (
	"net"
	"strings"
)

// _network works out once what each address in a network needs.
//
// In:  name, and own, its values.
// Out: findings; uniqueKeys, for the addresses that it reserves; and out, which is
// empty if the CIDR cannot be read.
_network: {
	name: string
	own:  _

	let parsed = net.ParseCIDR(own.cidr)
	if parsed == _|_ {
		out: {}
		uniqueKeys: []
		findings: (_toCIDR & {typed: own.cidr, at: ["cidr"]}).findings
	}
	if parsed != _|_ {
		let isV6 = strings.Contains(own.cidr, ":")

		out: {
			cidr: own.cidr
			// shared is copied to each address.
			shared: {
				prefix: parsed.prefix_len
				for key, value in own if key !~ "^(cidr|assign|gateway|nameservers|ntp|routes)$" {(key): value}
				for key, value in own if key == "nameservers" || key == "ntp" {(key): [for ip in value {net.IPString(ip)}]}
				if own.gateway != _|_ {gateway: net.IPString(own.gateway)}
				if own.routes != _|_ {
					routes: [for route in own.routes {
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
		}

		uniqueKeys: [
			for address, end in out.ends {key: "address \(address)", reserved: "\(end) of network \(name)", bmc: true},
			if own.gateway != _|_ {key: "address \(strings.TrimPrefix(out.shared.gateway, IPv4Mapped))", reserved: "gateway of network \(name)"},
		]
		_checked: _checkNetwork & {given: own, network: out}
		findings: _checked.findings
	}
}

// _toCIDR spells a network the canonical way. Host bits are a mistake, since
// either the address or the prefix length is mistyped.
_toCIDR: {
	typed: string
	// at is the field that the findings name.
	at: [...string]

	let parsed = net.ParseCIDR(typed)
	out: *"\(parsed.prefix_addr)/\(parsed.prefix_len)" | typed
	findings: [
		if parsed == _|_ {code: "invalid-network", field: at, message: "\(typed) is not a network"},
		if parsed != _|_ if net.IPString(strings.Split(typed, "/")[0]) != parsed.prefix_addr {
			code: "invalid-network", field: at, message: "\(typed) has host bits set; the network is \(out)"
		},
	]
}
