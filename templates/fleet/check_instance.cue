package fleet

import "strings"

// _checkInstance holds what a machine boots from and installs to against what it has.
_checkInstance: {
	machine: _

	let declared = machine.given.instance
	let ports = machine.ports
	let disks = machine.disks
	let disk = machine.instance.installDisk
	findings: [
		if declared.bootInterface != _|_ if ports[declared.bootInterface] == _|_ {
			code:   "unknown-name", field: ["instance", "bootInterface"], message: "there is no interface \(wanted)"
			absent: true, wanted:                                                  declared.bootInterface, among: (SortedKeys & {of: ports}).out
		},
		if len(ports) > 1 if declared.bootInterface == _|_ {
			code:    "missing", field: ["instance", "bootInterface"], absent: true
			message: "is missing; name one of \(strings.Join((SortedKeys & {of: ports}).out, ", "))"
		},
		if len(ports) == 0 if declared.bootInterface == _|_ if declared.id == _|_ {
			code:    "missing", field: ["attributes", "interfaces"], absent: true
			message: "a machine needs an interface with a MAC, or instance.id"
		},

		if len(disks) > 1 if disk == _|_ {
			code:    "missing", field: ["instance", "installDisk"], absent: true
			message: "is missing; name the disk to erase, one of \(strings.Join((SortedKeys & {of: disks}).out, ", "))"
		},
		if disk != _|_ if disks[disk] == _|_ {
			code:   "unknown-name", field: ["instance", "installDisk"], message: "there is no disk \(disk)"
			absent: true, wanted:                                                disk, among: (SortedKeys & {of: disks}).out
		},
		if disk != _|_ if disks[disk] != _|_ if disks[disk].device == _|_ {
			code:    "missing", field: ["attributes", "disks", disk, "device"], absent: true
			message: "is missing, and the install disk needs one"
		},

		if declared.id != _|_ if declared.id =~ #"[ "]"# {
			code: "invalid-id", field: ["instance", "id"]
			message: "has a space or a double quote, which breaks the installer's kernel argument worker_id; use a dash"
		},
	]
}

_checkIPXE: {
	ipxe: _
	findings: [if ipxe.url != _|_ && ipxe.script != _|_ {
		code: "conflict", field: ["instance", "netboot", "ipxe"], message: "has both a url and a script, which exclude each other"
	}]
}
