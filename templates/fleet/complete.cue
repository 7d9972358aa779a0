package fleet

import "net"

// Complete gives a machine its canonical spellings and its defaults. The boot
// interface and the install disk default only where there is no choice.
//
// In:  given, as _inherit made it; networks, as _network made them.
// Out: attributes and instance, the Hardware's spec; ports and disks, which are there
// even if the attributes have none.
Complete: {
	given:    _
	networks: _

	// _respelt are the attributes that were not typed in their canonical form.
	_respelt: [
		if given.attributes.interfaces != _|_ for name, port in given.attributes.interfaces
		if port.mac != _|_ if port.mac !~ _canonicalMAC {
			interfaces: (name): mac: (_toMAC & {typed: port.mac}).out
		},
		if given.attributes.bmc.mac != _|_ if given.attributes.bmc.mac !~ _canonicalMAC {
			bmc: mac: (_toMAC & {typed: given.attributes.bmc.mac}).out
		},
		if given.attributes.disks != _|_ for name, disk in given.attributes.disks if disk.wwn != _|_ if disk.wwn !~ _canonicalWWN {
			disks: (name): wwn: "\([if disk.wwn =~ "^eui" {"eui."}, "0x"][0])\((_wwnDigits & {of: disk.wwn}).out)"
		},
		if given.attributes.bmc.address != _|_ if given.attributes.bmc.address =~ "[:A-Z]" {
			bmc: address: (ToHost & {typed: given.attributes.bmc.address}).out
		},
	]
	attributes: _
	if len(_respelt) == 0 {attributes: given.attributes}
	if len(_respelt) > 0 {
		_attributes: Merge & {base: given.attributes, own: and(_respelt)}
		attributes: _attributes.out
	}

	if given.attributes.disks == _|_ {disks: {}}
	if given.attributes.disks != _|_ {
		disks: attributes.disks
		if len(given.attributes.disks) == 1 if given.instance.installDisk == _|_
		for name, _ in given.attributes.disks {instance: installDisk: name}
	}

	if given.attributes.interfaces == _|_ {ports: {}}
	if given.attributes.interfaces != _|_ {
		ports: attributes.interfaces
		if len(given.attributes.interfaces) == 1 for name, port in given.attributes.interfaces {
			if given.instance.bootInterface == _|_ {instance: bootInterface: name}
			if given.instance.id == _|_ if port.mac != _|_ {instance: id: ports[name].mac}
		}
		if len(given.attributes.interfaces) > 1 if given.instance.id == _|_ if given.attributes.interfaces[given.instance.bootInterface].mac != _|_ {
			instance: id: ports[given.instance.bootInterface].mac
		}
	}

	instance: {
		for key, value in given.instance if key !~ "^(interfaces|id|userData|userDataTemplate)$" {(key): value}
		if given.instance.userData != _|_ if given.own.instance.userDataTemplate == _|_ {userData: given.instance.userData}
		if given.instance.hostname == _|_ {hostname: given.name}

		// The installer asks for its work by the MAC in its canonical form.
		if given.instance.id != _|_ {
			id: [if given.instance.id =~ _macLikeID {(_toMAC & {typed: given.instance.id}).out}, given.instance.id][0]
		}

		if given.instance.interfaces != _|_ for name, link in given.instance.interfaces {
			interfaces: (name): {
				for key, value in link if key != "addresses" {(key): value}
				if link.addresses != _|_ for network, typed in link.addresses {
					addresses: (network): {
						address: net.IPString(typed)
						if networks[network].shared != _|_ for key, value in networks[network].shared {(key): value}
					}
				}
			}
		}
	}
}
