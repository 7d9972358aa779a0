package templates

import (
	"list"
	"net"
	"strings"
)

Fleet: {
	_networkData: _
	_networks:    _

	_machine: {
		instance: _
		ports:    _

		if instance.interfaces != _|_ for name, link in instance.interfaces {
			if ports[name] == _|_ if instance.bonds[name] == _|_ {
				faults: "instance.interfaces.\(name)": "there is no interface or bond \(name)": {
					code: "unknown-name", path: ["instance", "interfaces", name]
					absent: true, wanted: name, among: [for port, _ in ports {port}, if instance.bonds != _|_ for bond, _ in instance.bonds {bond}]
				}
			}
			if link.addresses != _|_ for network, entry in link.addresses {
				if _networkData[network] == _|_ if _networks[network] == _|_ {
					faults: "instance.interfaces.\(name).addresses.\(network)": "there is no network \(network)": {code: "unknown-name", path: ["instance", "interfaces", name, "addresses", network], wanted: network, lookIn: "networks"}
				}
				if entry.prefix != _|_ {
					if !net.InCIDR(entry.address, _networkData[network].cidr) {
						faults: "instance.interfaces.\(name).addresses.\(network)": "\(entry.address) is outside network \(network) (\(_networkData[network].cidr))": {code: "outside-network", path: ["instance", "interfaces", name, "addresses", network]}
					}
					if _networkData[network].ends[entry.address] != _|_ {
						faults: "instance.interfaces.\(name).addresses.\(network)": "\(entry.address) is the \(_networkData[network].ends[entry.address]) of network \(network)": {code: "reserved-address", path: ["instance", "interfaces", name, "addresses", network]}
					}
				}
			}
		}

		if instance.bonds != _|_ {
			faults: (_bondFaults & {bonds: instance.bonds, members: ports}).faults
		}
	}
}

_bondFaults: {
	bonds:   _
	members: _

	_uses: {
		for name, bond in bonds if bond.members != _|_
		for i, member in bond.members {(member): "\(name).members.\(i)": name}
	}
	faults: {
		for name, bond in bonds {
			if bond.members == _|_ {"instance.bonds.\(name).members": "is missing": {code: "missing", path: ["instance", "bonds", name, "members"], absent: true}}
			if members[name] != _|_ {"instance.bonds.\(name)": "has the name of an interface": {code: "duplicate", path: ["instance", "bonds", name]}}
		}
		for member, uses in _uses {
			if members[member] == _|_ for field, _ in uses {
				"instance.bonds.\(field)": "there is no interface \(member)": {
					code: "unknown-name", path: ["instance", "bonds", uses[field], "members", strings.TrimPrefix(field, "\(uses[field]).members.")]
					absent: true, wanted: member, among: (_sortedKeys & {of: members}).out
				}
			}
			if len(uses) > 1 let fields = (_sortedKeys & {of: uses}).out for field in fields[1:] {
				"instance.bonds.\(field)": "\(member) is already a member of \(uses[fields[0]])": {code: "duplicate", path: ["instance", "bonds", uses[field], "members", strings.TrimPrefix(field, "\(uses[field]).members.")]}
			}
		}
	}
}

_bootNetworkFaults: {
	instance: _

	_leasable: [
		if instance.bootInterface != _|_ if instance.interfaces != _|_ for name, link in instance.interfaces
		if name == instance.bootInterface || list.Contains(*instance.bonds[name].members | [], instance.bootInterface)
		if link.addresses != _|_ for network, entry in link.addresses if entry.address !~ ":" {network},
	]
	faults: {
		if !list.Contains(_leasable, instance.bootNetwork) {
			"instance.bootNetwork": "the boot interface has no IPv4 address in a network \(instance.bootNetwork)": {
				code: "unknown-name", path: ["instance", "bootNetwork"]
				absent: true, wanted: instance.bootNetwork, among: _leasable
			}
		}
	}
}
