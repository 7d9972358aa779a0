package osconfig

import "strings"

// _link renders a port or a bond, with its members and its VLANs.
//
// In:  name and config, the link's; spec, the machine's; defaults, its _defaultRoutes.
// Out: ethernets, bonds and vlans, each a list of devices as text.
_link: {
	Name=name:         string
	Config=config:     _
	spec:              _
	Defaults=defaults: _

	// _byTag has the addresses by network, under their tag or "".
	_byTag: {
		if config.addresses != _|_ for network, entry in config.addresses {
			"\(*entry.vlan | "")": (network): entry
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
	_asksDHCP: defaults.metrics[name] != _|_
	_settings: strings.Join([
		_mtu,
		if !_asksDHCP {_deaf},
		if _asksDHCP if config.dhcpClient == "ipv4" {_deaf},
		if _asksDHCP for family in [4, 6] if config.dhcpClient == "both" || config.dhcpClient == "ipv\(family)" {
			"      dhcp\(family): true\n      dhcp\(family)-overrides: {route-metric: \(defaults.metrics[name])}\n"
		},
		if _asksDHCP {"      dhcp-identifier: mac\n"},
		for tag, addressed in _addressed if tag == "" {"\(addressed.out)"},
		// The boot does not wait for a link that has no work yet.
		if !_asksDHCP if len(_byTag) == 0 {"      optional: true\n"},
	], "")

	_isBond: spec.instance.bonds[name] != _|_
	_ports: [
		if !_isBond {name: Name, linux: _named, settings: _settings},
		if _isBond for member in spec.instance.bonds[Name].members {name: member, linux: _linuxName & {of: member, tags: []}, settings: _mtu},
	]

	// cloud-init finds a bond's members and a VLAN's link only by a name that is set.
	ethernets: [for port in _ports {
		"    \"\(port.linux.out)\":\n      match: {macaddress: \"\(spec.attributes.interfaces[port.name].mac)\"}\n      set-name: \"\(port.linux.out)\"\n\(port.settings)"
	}]
	bonds: [if _isBond let bond = spec.instance.bonds[name] {
		strings.Join([
			"    \"\(_named.out)\":\n      interfaces: [\(strings.Join([for port in _ports {"\"\(port.linux.out)\""}], ","))]\n",
			// The OS would make up a MAC, and the provisioner leases only to this member's.
			if _asksDHCP let leased = [for member in bond.members if member == spec.instance.bootInterface {member}, bond.members[0]][0] {
				"      macaddress: \"\(spec.attributes.interfaces[leased].mac)\"\n"
			},
			"      parameters:\n        mode: \"\(*bond.mode | "active-backup")\"\n",
			"        mii-monitor-interval: \(*bond.monitorMilliseconds | 100)\n",
			if bond.lacpRate != _|_ {"        lacp-rate: \"\(bond.lacpRate)\"\n"},
			if bond.hashPolicy != _|_ {"        transmit-hash-policy: \"\(bond.hashPolicy)\"\n"},
			_settings,
		], "")
	}]
	vlans: [for tag, addressed in _addressed if tag != "" let mtu = [for sizes in _sized {"      mtu: \(sizes.byTag[tag])\n"}, ""][0] {
		"    \"\(_named.out).\(tag)\":\n      id: \(tag)\n      link: \"\(_named.out)\"\n\(mtu)\(_deaf)\(addressed.out)"
	}]
}
