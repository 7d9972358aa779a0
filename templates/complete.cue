package templates

import "net"

Fleet: {
	_merged:      _
	_networkData: _

	// _completed is the second stage: canonical spellings, and the defaults. The
	// boot interface and the install disk default only where there is no choice.
	_completed: [if _merged != _|_ && _networkData != _|_ for machine in _merged {
		merged: machine

		// Most fleets spell everything the canonical way, and skip this merge.
		_respelt: [
			if machine.attributes.interfaces != _|_ for name, port in machine.attributes.interfaces
			if port.mac != _|_ if port.mac !~ _canonicalMAC {
				interfaces: (name): mac: (_toMAC & {typed: port.mac}).out
			},
			if machine.attributes.bmc.address != _|_ if machine.attributes.bmc.address =~ "[:A-Z]" {
				bmc: address: (_toHost & {typed: machine.attributes.bmc.address}).out
			},
		]
		attributes: _
		if len(_respelt) == 0 {attributes: machine.attributes}
		if len(_respelt) > 0 {
			_attributes: _merge & {base: machine.attributes, own: and(_respelt)}
			attributes: _attributes.out
		}

		if machine.attributes.disks == _|_ {disks: {}}
		if machine.attributes.disks != _|_ {
			disks: machine.attributes.disks
			if machine.instance.installDisk == _|_ if len(machine.attributes.disks) == 1
			for name, _ in machine.attributes.disks {instance: installDisk: name}
		}

		if machine.attributes.interfaces == _|_ {ports: {}}
		if machine.attributes.interfaces != _|_ {
			ports: attributes.interfaces
			for name, port in machine.attributes.interfaces
			if len(machine.attributes.interfaces) == 1 || name == (*machine.instance.bootInterface | "") {
				if machine.instance.bootInterface == _|_ {instance: bootInterface: name}
				if machine.instance.id == _|_ if port.mac != _|_ {instance: id: ports[name].mac}
			}
		}

		instance: {
			for key, value in machine.instance if key != "interfaces" && key != "id" {(key): value}
			if machine.instance.hostname == _|_ {hostname: machine.name}

			// The installer asks for its work by the MAC in its canonical form.
			if machine.instance.id != _|_ {
				id: [if machine.instance.id =~ _macLikeID {(_toMAC & {typed: machine.instance.id}).out}, machine.instance.id][0]
			}

			if machine.instance.interfaces != _|_ for name, link in machine.instance.interfaces {
				interfaces: (name): {
					for key, value in link if key != "addresses" {(key): value}
					if link.addresses != _|_ for network, typed in link.addresses {
						addresses: (network): {
							address: net.IPString(typed)
							if _networkData[network] != _|_ {_networkData[network].shared}
						}
					}
				}
			}
		}
	}]
}
