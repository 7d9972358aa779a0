package osconfig

import (
	"encoding/json"
	"list"
	"strings"
)

// _addressing renders the addresses, routes and name servers of one device.
//
// In:  entries, its addresses by network; link, the name of its port or bond; defaults,
// the machine's _defaultRoutes.
_addressing: {
	entries:  _
	link:     string
	defaults: _

	_networks: list.SortStrings([for network, _ in entries {network}])
	_routes: [
		for network in _networks if defaults.via[link][network] != _|_ {
			_route & {to: [if entries[network].address =~ ":" {"::/0"}, "0.0.0.0/0"][0], via: defaults.via[link][network], entry: entries[network]}
		},
		for network in _networks if entries[network].routes != _|_ for route in entries[network].routes if route.to !~ _everywhere {
			_route & {to: route.to, via: route.via, entry: entries[network]}
		},
	]
	_servers: [for network in _networks if entries[network].nameservers != _|_ for server in entries[network].nameservers {server}]
	_domains: [for network in _networks if entries[network].domain != _|_ {entries[network].domain}]

	out: strings.Join([
		"      addresses:\n",
		for network in _networks let entry = entries[network] {
			if entry.prefix > 0 {"        - \"\(entry.address)/\(entry.prefix)\"\n"}

			// netplan refuses a prefix of 0.
			if entry.prefix == 0 {"        - \"\(entry.address)/\([if entry.address =~ ":" {128}, 32][0])\"\n"}
		},
		if len(_routes) > 0 {"      routes:\n"},
		for route in _routes {route.out},
		if len(_servers)+len(_domains) > 0 {"      nameservers:\n"},
		if len(_servers) > 0 {"        addresses: \(json.Marshal((_once & {each: _servers}).out))\n"},
		if len(_domains) > 0 {"        search: \(json.Marshal((_once & {each: _domains}).out))\n"},
	], "")
}

// _route takes to, via, and the entry of the address that it leaves from.
_route: {
	to:    string
	via:   string
	entry: _

	// DHCP marks a route without a router by the zero address, which cloud-init needs too.
	let reach = [if via == "0.0.0.0" || via == "::" {", scope: link"}, if entry.prefix == 0 || (*entry.onLink | false) {", on-link: true"}, ""][0]
	out: "        - {to: \"\(to)\", via: \"\(via)\"\(reach)}\n"
}

_once: {
	each: _
	out: [for i, item in each if !list.Contains(list.Take(each, i), item) {item}]
}
