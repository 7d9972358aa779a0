package osconfig

import (
	"encoding/json"
	"list"
	"strings"
)

// NetworkConfig renders the OS's network. It keeps to what cloud-init also converts
// for systems without netplan, and quotes all text, since a MAC can read as a number.
//
// In:  spec, of a Hardware with its defaults and without findings, that has
// instance.interfaces.
// Out: out, the document, or "" if the machine has no address and asks for none.
NetworkConfig: {
	spec: _

	let Instance = spec.instance
	_held: _links & {instance: Instance}
	_defaults: _defaultRoutes & {links: _held}

	_configs: {
		for name, config in Instance.interfaces if _held.bondOf[name] == _|_
		if config.addresses != _|_ || config.mtu != _|_ || _defaults.metrics[name] != _|_ {(name): config}
		if Instance.bonds != _|_ for name, _ in Instance.bonds {(name): {}}
	}
	_rendered: [for Name, Config in _configs {_link & {name: Name, config: Config, ports: spec.attributes.interfaces, instance: Instance, defaults: _defaults}}]

	_wanted: [for config in Instance.interfaces if config.addresses != _|_ for _ in config.addresses {true}]
	if len(_wanted)+len(_held.clients) == 0 {out: ""}
	if len(_wanted)+len(_held.clients) > 0 {
		out: strings.Join([
			"network:\n  version: 2\n",
			// cloud-init reads the sections in this order.
			for section in ["ethernets", "bonds", "vlans"]
			let devices = [for link in _rendered if link[section] != _|_ for device in link[section] {device}]
			if len(devices) > 0 {"  \(section):\n\(strings.Join(list.SortStrings(devices), ""))"},
		], "")
	}
}

// _defaultRoutes picks one default route for each family. Further ones would need a
// metric, which older releases of cloud-init drop.
//
// In:  links, a _links.
// Out: via, the routers by link and network; metrics, by client; staticIPv6.
_defaultRoutes: {
	Links=links: _

	_ipv4: [for one in links.addresses if len(one.routers) > 0 if one.entry.address !~ ":" {one}, for one in links.clients if one.asks != "ipv6" {one}]
	_ipv6: [for one in links.addresses if len(one.routers) > 0 if one.entry.address =~ ":" {one}, for one in links.clients if one.asks != "ipv4" {one}]
	_best: [
		for Among in [_ipv4, _ipv6] if len(Among) > 0 {
			if len(Among) == 1 {Among[0]}
			if len(Among) > 1 {(_preferred & {links: Links, among: Among}).out[0]}
		},
	]
	via: {for one in _best if one.entry != _|_ {(one.link): (one.network): one.routers[0]}}
	staticIPv6: len([for one in _best if one.entry != _|_ if one.entry.address =~ ":" {true}]) > 0

	// These lose to a static route, whose metric is at most 1024.
	metrics: {if len(links.clients) > 0 for i, one in (_preferred & {links: Links, among: Links.clients}).out {(one.link): 1100 + i}}
}

// _link renders a port or a bond, with its members and its VLANs.
//
// In:  name and config, the link's; the machine's ports and instance; defaults, its
// _defaultRoutes.
// Out: ethernets, bonds and vlans, each a list of devices as text.
_link: {
	Name=name:         string
	Config=config:     _
	ports:             _
	instance:          _
	Defaults=defaults: _

	// _byTag has the addresses by network, under their tag or "".
	_byTag: {
		if config.addresses != _|_ for network, entry in config.addresses {
			if entry.vlan == _|_ {"": (network): entry}
			if entry.vlan != _|_ {"\(entry.vlan)": (network): entry}
		}
	}
	_named: _linuxName & {of: Name, tags: [for tag, _ in _byTag if tag != "" {tag}]}
	_sized: [if config.mtu != _|_ {true}, for networks in _byTag for entry in networks if entry.mtu != _|_ {true}]
	_sizes: {if len(_sized) > 0 {_mtus & {config: Config}}}
	_addressed: {for tag, networks in _byTag {(tag): _addressing & {entries: networks, link: Name, defaults: Defaults}}}

	// A router's advertisement would add a second default route.
	_ignoreRouters: [if defaults.staticIPv6 {"      accept-ra: false\n"}, ""][0]
	_mtu: [if len(_sized) > 0 {"      mtu: \(_sizes.link)\n"}, ""][0]
	_settings: strings.Join([
		_mtu,
		if defaults.metrics[name] == _|_ {_ignoreRouters},
		if defaults.metrics[name] != _|_ {
			if config.dhcpClient == "ipv4" {_ignoreRouters}
			if config.dhcpClient != "ipv4" {""}
		},
		if defaults.metrics[name] != _|_ {(_dhcp & {asks: Config.dhcpClient, metric: Defaults.metrics[Name]}).out},
		if _addressed[""] != _|_ {_addressed[""].out},
		// The boot does not wait for a link that has no work yet.
		if len(_byTag) == 0 if defaults.metrics[name] == _|_ {"      optional: true\n"},
	], "")

	let linux = _named.out
	if instance.bonds[name] == _|_ {ethernets: [(_port & {name: linux, mac: ports[Name].mac}).out + _settings]}
	if instance.bonds[name] != _|_ {
		let bond = instance.bonds[name]
		let members = [for member in bond.members {(_linuxName & {of: member}).out}]
		ethernets: [for i, member in bond.members {(_port & {name: members[i], mac: ports[member].mac}).out + _mtu}]
		bonds: [strings.Join([
			"    \"\(linux)\":\n      interfaces: \(json.Marshal(members))\n",
			// The OS would make up a MAC, and the provisioner knows only that of this member.
			if defaults.metrics[name] != _|_
			let known = [for member in bond.members if member == instance.bootInterface {member}, bond.members[0]][0] {
				"      macaddress: \"\(ports[known].mac)\"\n"
			},
			"      parameters:\n",
			if bond.mode == _|_ {"        mode: \"active-backup\"\n"},
			if bond.monitorMilliseconds == _|_ {"        mii-monitor-interval: 100\n"},
			for key, parameter in _bondParameters if bond[key] != _|_ {"        \(parameter): \(json.Marshal(bond[key]))\n"},
			_settings,
		], "")]
	}
	vlans: [for tag, addressed in _addressed if tag != "" {
		let mtu = [if len(_sized) > 0 {"      mtu: \(_sizes.byTag[tag])\n"}, ""][0]
		"    \"\(linux).\(tag)\":\n      id: \(tag)\n      link: \"\(linux)\"\n\(mtu)\(_ignoreRouters)\(addressed.out)"
	}]
}

_bondParameters: {mode: "mode", monitorMilliseconds: "mii-monitor-interval", lacpRate: "lacp-rate", hashPolicy: "transmit-hash-policy"}

// cloud-init finds a bond's members and a VLAN's link only by a name that is set.
_port: {
	name: string
	mac:  string
	out:  "    \"\(name)\":\n      match: {macaddress: \"\(mac)\"}\n      set-name: \"\(name)\"\n"
}

_dhcp: {
	asks:   string
	metric: int
	out: strings.Join([
		for family in [4, 6] if asks == "both" || asks == "ipv\(family)" {
			"      dhcp\(family): true\n      dhcp\(family)-overrides: {route-metric: \(metric)}\n"
		},
		"      dhcp-identifier: mac\n",
	], "")
}
