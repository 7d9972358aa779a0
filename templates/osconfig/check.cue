package osconfig

import (
	"list"
	"strings"
)

// CheckNetwork finds the settings that an OS could not apply.
//
// In:  instance, completed data.
// Out: findings, in the shape of fleet.Check's.
CheckNetwork: {
	Instance=instance: _

	_held: _links & {instance: Instance}
	_checks: [
		if instance.bonds != _|_ for Name, Bond in instance.bonds if Bond.lacpRate != _|_ || Bond.hashPolicy != _|_ {
			_checkMode & {name: Name, bond: Bond}
		},
		for Name, Config in (*instance.interfaces | {}) if _held.bondOf[Name] == _|_ if Config.addresses != _|_
		if len([for entry in Config.addresses if entry.mtu != _|_ {true}]) > 0 {_checkMTU & {name: Name, config: Config}},
		if instance.preferredGateways != _|_ {_checkGateways & {links: _held}},
	]
	findings: [
		for check in _checks for finding in check.findings {finding},
		for client in _held.clients if _held.bondOf[client.link] != _|_ {
			code: "conflict", field: ["instance", "interfaces", client.link, "dhcpClient"]
			message: "is on a member of a bond, which holds no address in the OS; move it to the bond"
		},
	]
}

_checkMode: {
	name: string
	bond: _

	findings: [
		for key, modes in {lacpRate: ["802.3ad"], hashPolicy: ["802.3ad", "balance-xor", "balance-tlb", "balance-alb"]}
		if bond[key] != _|_ if !list.Contains(modes, *bond.mode | "") {
			code: "conflict", field: ["instance", "bonds", name, key], message: "needs the mode \(strings.Join(modes, " or "))"
		},
	]
}

_checkMTU: {
	name:          string
	Config=config: _

	_sizes: _mtus & {config: Config}
	findings: [
		for tag, networks in _sizes.stated for network in list.SortStrings([for network, _ in networks {network}])
		let mtu = networks[network] for Message in [
			if mtu > _sizes.link {"network \(network) has an MTU of \(mtu), and the link's mtu is \(_sizes.link)"},
			if mtu < _sizes.byTag[tag] {
				"network \(network) has an MTU of \(mtu), and another \([if tag == "" {"untagged one"}, "on VLAN \(tag)"][0]) has \(_sizes.byTag[tag]); give them the same"
			},
			if tag == "" if config.mtu == _|_ if mtu == _sizes.byTag[tag] if mtu < _sizes.link {
				"the untagged network \(network) has an MTU of \(mtu), and would get the \(_sizes.link) that a VLAN needs; if you mean it, set the link's mtu"
			},
		] {code: "conflict", field: ["instance", "interfaces", name, "addresses", network], message: Message},
	]
}

_checkGateways: {
	links: _

	_routed: {
		for one in links.addresses if len(one.routers) > 0 {(one.link): true, (one.network): true}
		for one in links.clients {(one.link): true}
	}
	findings: [for i, name in links.instance.preferredGateways if _routed[name] == _|_ {
		code:    "unknown-name", field: ["instance", "preferredGateways", "\(i)"], absent: true
		message: "the OS has no network or link \(name) with a gateway"
		wanted:  name, among: list.SortStrings([for name, _ in _routed {name}])
	}]
}
