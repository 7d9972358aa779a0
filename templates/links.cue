package templates

import "net"

Fleet: {
	_networks: {}

	_machine: {
		declared: _
		ports:    _

		links: {
			if declared.interfaces != _|_ for name, link in declared.interfaces {
				(name): {
					for key, value in link if key != "addresses" {(key): value}
					if link.addresses != _|_ for network, typed in link.addresses {
						addresses: (network): {
							address: net.IPString(typed)
							if _networks[network].shared != _|_ {_networks[network].shared}
						}
					}
				}
			}
		}

		for name, link in links {
			if ports[name] == _|_ if declared.bonds[name] == _|_ {
				faults: "instance.interfaces.\(name)": "there is no interface or bond \(name)": {
					absent: true, wanted: name, among: [for port, _ in ports {port}, if declared.bonds != _|_ for bond, _ in declared.bonds {bond}]
				}
			}
			if link.addresses != _|_ for network, entry in link.addresses {
				if _networks[network] == _|_ {
					faults: "instance.interfaces.\(name).addresses.\(network)": "there is no network \(network)": {wanted: network, lookIn: "networks"}
				}
				if entry.prefix != _|_ {
					if !net.InCIDR(entry.address, _networks[network].cidr) {
						faults: "instance.interfaces.\(name).addresses.\(network)": "\(entry.address) is outside network \(network) (\(_networks[network].cidr))": {}
					}
					if _networks[network].reserved[entry.address] != _|_ {
						faults: "instance.interfaces.\(name).addresses.\(network)": "\(entry.address) is the \(_networks[network].reserved[entry.address]) of network \(network)": {}
					}
				}
			}
		}

		if declared.bonds != _|_ {
			faults: (_bondFaults & {bonds: declared.bonds, members: ports}).faults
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
			if bond.members == _|_ {"instance.bonds.\(name).members": "is missing": absent: true}
			if members[name] != _|_ {"instance.bonds.\(name)": "has the name of an interface": {}}
		}
		for member, uses in _uses {
			if members[member] == _|_ for field, _ in uses {
				"instance.bonds.\(field)": "there is no interface \(member)": {
					absent: true, wanted: member, among: (_sortedKeys & {of: members}).out
				}
			}
			if len(uses) > 1 let fields = (_sortedKeys & {of: uses}).out for field in fields[1:] {
				"instance.bonds.\(field)": "\(member) is already a member of \(uses[fields[0]])": {}
			}
		}
	}
}
