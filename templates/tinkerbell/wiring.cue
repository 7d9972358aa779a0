package tinkerbell

import "list"

// _wiring works out what each port answers DHCP for.
//
// In:  source, Wrought's Hardware.
// Out: its attributes and instance; the other fields, which are explained below.
_wiring: {
	source: _

	attributes: source.spec.attributes
	instance:   source.spec.instance

	// passes says whether there is a pass-through.
	passes: instance.tinkerbell != _|_

	// bmcName names the Rufio Machine, or is "" if the Hardware refers to none.
	bmcName: [
		if passes if instance.tinkerbell.hardware.bmcRef.name != _|_ {instance.tinkerbell.hardware.bmcRef.name},
		if passes if instance.tinkerbell.hardware.bmcRef != _|_ {"bmc-\(source.metadata.name)"},
		if attributes.bmc != _|_ {"bmc-\(source.metadata.name)"},
		"",
	][0]

	// Cluster API's provider boots the first interface.
	ports: [
		if instance.bootInterface != _|_ {instance.bootInterface},
		if instance.bootInterface != _|_ if len(attributes.interfaces) > 1
		for name in list.SortStrings([for name, _ in attributes.interfaces if name != instance.bootInterface {name}]) {name},
	]

	// A bond's addresses go on its boot member, or else on its first.
	_links: [if instance.interfaces != _|_ for name, Link in instance.interfaces {
		link: Link
		if instance.bonds[name] == _|_ {port: name, kind: "0"}
		if instance.bonds[name] != _|_ {
			port: [for member in instance.bonds[name].members if member == instance.bootInterface {member}, instance.bonds[name].members[0]][0]
			kind: "1\(name)"
		}
	}]

	// refused are the ports that `dhcp: false` covers.
	refused: {
		if instance.interfaces != _|_ for name, link in instance.interfaces if link.dhcp != _|_ if !link.dhcp {
			(name): true
			if instance.bonds[name] != _|_ for member in instance.bonds[name].members {(member): true}
		}
	}

	// These keys sort a port's addresses: IPv4 before IPv6, the port's own before
	// a bond's, then routed, then untagged, then by name.
	_ranked: {
		for l in _links if l.link.addresses != _|_ for Name, entry in l.link.addresses {
			(l.port): "\(entry.address =~ ":") \(l.kind) \(entry.gateway == _|_) \(entry.vlan != _|_) \(Name)": {name: Name, network: entry}
		}
	}

	// held are each port's addresses, with the one that it is leased in front: that of
	// bootNetwork, or else the first untagged IPv4 address, since DHCP arrives untagged.
	held: {
		for port, entries in _ranked {
			let keys = list.SortStrings([for key, _ in entries {key}])
			let leased = [
				if len(keys) > 1 if instance.bootNetwork != _|_ if port == instance.bootInterface
				for key in keys if entries[key].name == instance.bootNetwork {key},
				if len(keys) > 1 for key in keys if entries[key].network.vlan == _|_ if entries[key].network.address !~ ":" {key},
				keys[0],
			][0]
			(port): [for key in [leased, for other in keys if other != leased {other}] {
				network: entries[key].network
				ip: {
					address: network.address
					if network.address =~ ":" {family: 6}
					if network.address !~ ":" {family: 4, netmask: _netmasks[network.prefix]}
					if network.gateway != _|_ {gateway: network.gateway}
				}
			}]
		}
	}
}

// _netmasks are the dotted IPv4 masks, by prefix length.
_netmasks: [
	"0.0.0.0",
	for form in [["", ".0.0.0"], ["255.", ".0.0"], ["255.255.", ".0"], ["255.255.255.", ""]]
	for octet in [128, 192, 224, 240, 248, 252, 254, 255] {"\(form[0])\(octet)\(form[1])"},
]
