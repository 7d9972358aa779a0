package fleet

import (
	"list"
	"net"
	"strings"
)

// _checkLinks holds instance.interfaces against the ports, the bonds and the networks.
_checkLinks: {
	machine:  _
	networks: _

	let instance = machine.instance
	findings: [
		for name, _ in instance.interfaces if machine.ports[name] == _|_ if instance.bonds[name] == _|_ {
			code:   "unknown-name", field: ["instance", "interfaces", name], message: "there is no interface or bond \(name)"
			absent: true, wanted:                                                     name
			among: [for port, _ in machine.ports {port}, if instance.bonds != _|_ for bond, _ in instance.bonds {bond}]
		},
		for name, link in instance.interfaces if link.addresses != _|_
		for network, entry in link.addresses for finding in [
			if networks[network] == _|_ {
				code: "unknown-name", message: "there is no network \(network)", wanted: network, lookIn: "networks"
			},
			if entry.prefix != _|_ if !net.InCIDR(entry.address, networks[network].cidr) {
				code: "outside-network", message: "\(entry.address) is outside network \(network) (\(networks[network].cidr))"
			},
			if networks[network].ends[entry.address] != _|_ {
				code: "reserved-address", message: "\(entry.address) is the \(networks[network].ends[entry.address]) of network \(network)"
			},
		] {finding, field: ["instance", "interfaces", name, "addresses", network]},
	]
}

_checkBonds: {
	bonds: _
	ports: _

	// _uses has, for each port, the places that name it as a member.
	_uses: {
		for name, bond in bonds if bond.members != _|_
		for i, member in bond.members {(member): "\(name).members.\(i)": {bond: name, field: ["instance", "bonds", name, "members", "\(i)"]}}
	}
	findings: [
		for name, bond in bonds if bond.members == _|_ {
			code: "missing", field: ["instance", "bonds", name, "members"], message: "is missing", absent: true
		},
		for name, bond in bonds for key, modes in _modesOf if bond[key] != _|_ if !list.Contains(modes, *bond.mode | "") {
			code: "conflict", field: ["instance", "bonds", name, key], message: "needs the mode \(strings.Join(modes, " or "))"
		},
		for name, _ in bonds if ports[name] != _|_ {
			code: "duplicate", field: ["instance", "bonds", name], message: "has the name of an interface"
		},
		for member, uses in _uses if ports[member] == _|_ for use in uses {
			code:   "unknown-name", field: use.field, message: "there is no interface \(member)"
			absent: true, wanted:          member, among: (SortedKeys & {of: ports}).out
		},
		for member, uses in _uses if len(uses) > 1
		let sorted = (SortedKeys & {of: uses}).out for key in sorted[1:] {
			code:    "duplicate", field: uses[key].field
			message: "\(member) is already a member of \(uses[sorted[0]].bond)"
		},
	]
}

// _modesOf has the modes that use a bond's setting.
_modesOf: {lacpRate: ["802.3ad"], hashPolicy: ["802.3ad", "balance-xor", "balance-tlb", "balance-alb"]}

// CheckBootNetwork takes instance data that has a bootNetwork.
CheckBootNetwork: {
	instance: _

	_leasable: [
		if instance.bootInterface != _|_ if instance.interfaces != _|_ for name, link in instance.interfaces
		if name == instance.bootInterface || list.Contains(*instance.bonds[name].members | [], instance.bootInterface)
		if link.addresses != _|_ for network, entry in link.addresses if entry.address !~ ":" {network},
	]
	findings: [if !list.Contains(_leasable, instance.bootNetwork) {
		code:   "unknown-name", field: ["instance", "bootNetwork"], message: "the boot interface has no IPv4 address in a network \(wanted)"
		absent: true, wanted:                                                instance.bootNetwork, among: _leasable
	}]
}
