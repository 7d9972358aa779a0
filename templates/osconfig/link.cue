package osconfig

import (
	"encoding/json"
	"strings"
)

// _link renders a port or a bond, with its members and its VLANs.
//
// In:  name and config, the link's; spec, the machine's; defaults, its _defaultRoutes.
// Out: ethernets, bonds and vlans, each a list of devices as text.
_link: {
	Name=name:         string
	Config=config:     _
	Spec=spec:         _
	Defaults=defaults: _

	// _byTag has the addresses by network, under their tag or "".
	_byTag: {
		if config.addresses != _|_ for network, entry in config.addresses {
			"\([if entry.vlan != _|_ {entry.vlan}, ""][0])": (network): entry
		}
	}
	_addressed: {for tag, Entries in _byTag {(tag): _addressing & {entries: Entries, link: Name, defaults: Defaults}}}
	_named: _linuxName & {of: Name, tags: [for tag, _ in _byTag if tag != "" {tag}]}
	_sized: [
		if config.mtu != _|_ || len([for entries in _byTag for entry in entries if entry.mtu != _|_ {true}]) > 0 {_mtus & {config: Config}},
	]
	_mtu: [for sizes in _sized {"      mtu: \(sizes.link)\n"}, ""][0]

	// A router's advertisement would add a second default route.
	_deaf: [if defaults.staticIPv6 {"      accept-ra: false\n"}, ""][0]
	_settings: strings.Join([
		_mtu,
		if defaults.metrics[name] == _|_ {_deaf},
		if defaults.metrics[name] != _|_ for text in [
			if config.dhcpClient == "ipv4" {_deaf},
			for family in [4, 6] if config.dhcpClient == "both" || config.dhcpClient == "ipv\(family)" {
				"      dhcp\(family): true\n      dhcp\(family)-overrides: {route-metric: \(defaults.metrics[name])}\n"
			},
			"      dhcp-identifier: mac\n",
		] {text},
		for tag, addressed in _addressed if tag == "" {addressed.out},
		// The boot does not wait for a link that has no work yet.
		if len(_byTag) == 0 if defaults.metrics[name] == _|_ {"      optional: true\n"},
	], "")

	if spec.instance.bonds[name] == _|_ {
		ethernets: [(_port & {linux: _named.out, mac: Spec.attributes.interfaces[Name].mac}).out + _settings]
		bonds: []
	}
	if spec.instance.bonds[name] != _|_ {
		let bond = spec.instance.bonds[name]
		let ports = spec.attributes.interfaces
		_members: [for member in bond.members {_port & {linux: (_linuxName & {of: member, tags: []}).out, mac: ports[member].mac}}]
		ethernets: [for member in _members {member.out + _mtu}]
		bonds: [strings.Join([
			"    \"\(_named.out)\":\n      interfaces: \(json.Marshal([for member in _members {member.linux}]))\n",
			// The OS would make up a MAC, and the provisioner leases only to this member's.
			if defaults.metrics[name] != _|_
			let leased = [for member in bond.members if member == spec.instance.bootInterface {member}, bond.members[0]][0] {
				"      macaddress: \"\(ports[leased].mac)\"\n"
			},
			"      parameters:\n        mode: \"\([if bond.mode != _|_ {bond.mode}, "active-backup"][0])\"\n",
			"        mii-monitor-interval: \([if bond.monitorMilliseconds != _|_ {bond.monitorMilliseconds}, 100][0])\n",
			if bond.lacpRate != _|_ {"        lacp-rate: \"\(bond.lacpRate)\"\n"},
			if bond.hashPolicy != _|_ {"        transmit-hash-policy: \"\(bond.hashPolicy)\"\n"},
			_settings,
		], "")]
	}
	vlans: [for tag, addressed in _addressed if tag != "" let mtu = [for sizes in _sized {"      mtu: \(sizes.byTag[tag])\n"}, ""][0] {
		"    \"\(_named.out).\(tag)\":\n      id: \(tag)\n      link: \"\(_named.out)\"\n\(mtu)\(_deaf)\(addressed.out)"
	}]
}

// cloud-init finds a bond's members and a VLAN's link only by a name that is set.
_port: {
	linux: string
	mac:   string
	out:   "    \"\(linux)\":\n      match: {macaddress: \"\(mac)\"}\n      set-name: \"\(linux)\"\n"
}
