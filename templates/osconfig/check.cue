package osconfig

import "list"

// These find settings that an OS could not apply. Each takes completed instance data,
// and has findings in the shape of fleet.Check's.

// CheckClient also takes the name of a link that has a dhcpClient.
CheckClient: {
	name:              string
	Instance=instance: _

	_held: _links & {instance: Instance}
	findings: [if _held.bondOf[name] != _|_ if instance.interfaces[name].dhcpClient != "none" {
		code: "conflict", field: ["instance", "interfaces", name, "dhcpClient"]
		message: "is on a member of a bond, which holds no address in the OS; move it to the bond"
	}]
}

CheckMTUs: {
	Instance=instance: _

	_held: _links & {instance: Instance}
	_checks: [
		if instance.interfaces != _|_ for Name, Config in instance.interfaces if _held.bondOf[Name] == _|_ if Config.addresses != _|_
		if len([for entry in Config.addresses if entry.mtu != _|_ {true}]) > 0 {_checkMTU & {name: Name, config: Config}},
	]
	findings: [for check in _checks for finding in check.findings {finding}]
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

// CheckGateways takes data that has preferredGateways.
CheckGateways: {
	Instance=instance: _

	_held: _links & {instance: Instance}
	_routed: {
		for one in _held.addresses if len(one.routers) > 0 {(one.link): true, (one.network): true}
		for one in _held.clients {(one.link): true}
	}
	findings: [for i, name in instance.preferredGateways if _routed[name] == _|_ {
		code:    "unknown-name", field: ["instance", "preferredGateways", "\(i)"], absent: true
		message: "the OS has no network or link \(name) with a gateway"
		wanted:  name, among: list.SortStrings([for name, _ in _routed {name}])
	}]
}
