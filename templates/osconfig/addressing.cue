package osconfig

import (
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
			to: [if entries[network].address =~ ":" {"::/0"}, "0.0.0.0/0"][0], via: defaults.via[link][network], from: entries[network]
		},
		for network in _networks if entries[network].routes != _|_ for route in entries[network].routes if route.to !~ _everywhere {
			to: route.to, via: route.via, from: entries[network]
		},
	]
	_servers: [for network in _networks if entries[network].nameservers != _|_ for server in entries[network].nameservers {"\"\(server)\""}]
	_domains: [for network in _networks if entries[network].domain != _|_ {"\"\(entries[network].domain)\""}]

	out: strings.Join([
		"      addresses:\n",
		for network in _networks let entry = entries[network] {
			if entry.prefix > 0 {"        - \"\(entry.address)/\(entry.prefix)\"\n"}

			// netplan refuses a prefix of 0.
			if entry.prefix == 0 {"        - \"\(entry.address)/\([if entry.address =~ ":" {128}, 32][0])\"\n"}
		},
		if len(_routes) > 0 {"      routes:\n"},
		for route in _routes let reach = [
			// DHCP marks a route without a router by the zero address, which cloud-init needs too.
			if route.via == "0.0.0.0" || route.via == "::" {", scope: link"},
			if route.from.prefix == 0 || (*route.from.onLink | false) {", on-link: true"},
			"",
		][0] {"        - {to: \"\(route.to)\", via: \"\(route.via)\"\(reach)}\n"},
		if len(_servers)+len(_domains) > 0 {"      nameservers:\n"},
		if len(_servers) > 0 {"        addresses: \((_eachOnce & {of: _servers}).out)\n"},
		if len(_domains) > 0 {"        search: \((_eachOnce & {of: _domains}).out)\n"},
	], "")
}

// _eachOnce writes a list of quoted addresses or domains, less those that it repeats.
_eachOnce: {
	of: _
	_first: [for i, item in of if !list.Contains(list.Take(of, i), item) {item}]
	out: "[\(strings.Join(_first, ","))]"
}
