package templates

import "strings"

Fleet: _machine: {
	name:  _
	own:   _
	pool:  _
	ports: _
	disks: _
	links: {}

	let Own = own
	declared: (_merge & {base: pool.instance, own: *Own.instance | {}}).out

	instance: {
		for key, value in declared if key != "interfaces" && key != "id" {(key): value}
		if declared.interfaces != _|_ {interfaces: links}
		if declared.hostname == _|_ {hostname: name}
		if declared.installDisk == _|_ if len(disks) == 1 for name, _ in disks {installDisk: name}
		if declared.bootInterface == _|_ if len(ports) == 1 for name, _ in ports {bootInterface: name}

		if declared.id != _|_ {
			// The installer asks for its work by the MAC in its canonical form.
			id: [if declared.id =~ _macLikeID {(_toMAC & {typed: declared.id}).out}, declared.id][0]
		}
		if declared.id == _|_ {
			if ports[declared.bootInterface].mac != _|_ {id: ports[declared.bootInterface].mac}
			if len(ports) == 1 for port in ports if port.mac != _|_ {id: port.mac}
		}
	}

	if declared.bootInterface != _|_ if ports[declared.bootInterface] == _|_ {
		faults: "instance.bootInterface": "there is no interface \(declared.bootInterface)": {
			absent: true, wanted: declared.bootInterface, among: (_sortedKeys & {of: ports}).out
		}
	}
	if declared.bootInterface == _|_ {
		if len(ports) > 1 {
			faults: "instance.bootInterface": "is missing; name one of \(strings.Join((_sortedKeys & {of: ports}).out, ", "))": absent: true
		}
		if len(ports) == 0 if declared.id == _|_ {
			faults: "attributes.interfaces": "a machine needs an interface with a MAC, or instance.id": absent: true
		}
	}

	if instance.installDisk == _|_ if len(disks) > 1 {
		faults: "instance.installDisk": "is missing; name the disk to erase, one of \(strings.Join((_sortedKeys & {of: disks}).out, ", "))": absent: true
	}
	if instance.installDisk != _|_ if disks[instance.installDisk].device == _|_ {
		let disk = instance.installDisk
		if disks[disk] == _|_ {
			faults: "instance.installDisk": "there is no disk \(disk)": {
				absent: true, wanted: disk, among: (_sortedKeys & {of: disks}).out
			}
		}
		if disks[disk] != _|_ {
			faults: "attributes.disks.\(disk).device": "is missing, and the install disk needs one": absent: true
		}
	}

	if own.instance.netboot.ipxe != _|_ {
		faults: (_ipxeFaults & {ipxe: declared.netboot.ipxe}).faults
	}
}

_macLikeID: "^(?i)(([0-9a-f]{2}[:-]){5}[0-9a-f]{2}|([0-9a-f]{4}\\.){2}[0-9a-f]{4})$"

_ipxeFaults: {
	ipxe: _
	faults: {
		if ipxe.url != _|_ && ipxe.script != _|_ {
			"instance.netboot.ipxe": "has both a url and a script, which exclude each other": {}
		}
	}
}
