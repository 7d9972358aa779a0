package templates

import "strings"

Fleet: _machine: {
	own:               _
	declared:          _
	Instance=instance: _
	ports:             _
	disks:             _

	if declared.bootInterface != _|_ if ports[declared.bootInterface] == _|_ {
		faults: "instance.bootInterface": "there is no interface \(declared.bootInterface)": {
			code: "unknown-name", path: ["instance", "bootInterface"]
			absent: true, wanted: declared.bootInterface, among: (_sortedKeys & {of: ports}).out
		}
	}
	if declared.bootInterface == _|_ {
		if len(ports) > 1 {
			faults: "instance.bootInterface": "is missing; name one of \(strings.Join((_sortedKeys & {of: ports}).out, ", "))": {code: "missing", path: ["instance", "bootInterface"], absent: true}
		}
		if len(ports) == 0 if declared.id == _|_ {
			faults: "attributes.interfaces": "a machine needs an interface with a MAC, or instance.id": {code: "missing", path: ["attributes", "interfaces"], absent: true}
		}
	}

	if instance.installDisk == _|_ if len(disks) > 1 {
		faults: "instance.installDisk": "is missing; name the disk to erase, one of \(strings.Join((_sortedKeys & {of: disks}).out, ", "))": {code: "missing", path: ["instance", "installDisk"], absent: true}
	}
	if instance.installDisk != _|_ if disks[instance.installDisk].device == _|_ {
		let disk = instance.installDisk
		if disks[disk] == _|_ {
			faults: "instance.installDisk": "there is no disk \(disk)": {
				code: "unknown-name", path: ["instance", "installDisk"]
				absent: true, wanted: disk, among: (_sortedKeys & {of: disks}).out
			}
		}
		if disks[disk] != _|_ {
			faults: "attributes.disks.\(disk).device": "is missing, and the install disk needs one": {code: "missing", path: ["attributes", "disks", disk, "device"], absent: true}
		}
	}

	if declared.bootNetwork != _|_ {faults: (_bootNetworkFaults & {instance: Instance}).faults}

	if declared.id != _|_ if declared.id =~ #"[ "]"# {
		faults: "instance.id": "has a space or a double quote, which breaks the installer's kernel argument worker_id; use a dash": {code: "invalid-id", path: ["instance", "id"]}
	}

	if own.instance.netboot.ipxe != _|_ {
		faults: (_ipxeFaults & {ipxe: declared.netboot.ipxe}).faults
	}
}

_ipxeFaults: {
	ipxe: _
	faults: {
		if ipxe.url != _|_ && ipxe.script != _|_ {
			"instance.netboot.ipxe": "has both a url and a script, which exclude each other": {code: "conflict", path: ["instance", "netboot", "ipxe"]}
		}
	}
}
