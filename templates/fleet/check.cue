package fleet

import "wrought.dev/wrought/templates/osconfig"

// Check finds the mistakes of one machine. The check_ files hold its parts.
//
// In:  machine, as Complete made it; networks, as _network made them; size, its
// Size or 0; hasMTUs, if any of those networks has one.
// Out: findings, each of which has:
//
//	code     the kind of mistake, such as missing or duplicate
//	field    its path from the machine, model, pool or network; Fleet adds `path`,
//	         which is from the values
//	message  what is wrong, and the remedy
//	absent   if something is missing, which may only follow from another mistake
//	line     if it is in a line of the field's text
//	wanted   if it is about a name that is not `among` those given, or not in the
//	         values' section `lookIn`
Check: {
	Machine=machine:   _
	Networks=networks: _
	size:              _
	hasMTUs:           _

	let own = machine.given.own
	let declared = machine.given.instance
	_checks: [
		// Timoni and cue read the unquoted YAML key 010 as 0o10.
		if machine.given.name =~ "^0o[0-7]+$" {
			findings: [{code: "octal-name", field: ["name"], message: "was read as an octal number; put it in quotes"}]
		},
		_checkAttributes & {machine: Machine},
		if own.attributes.disks != _|_ {_checkDisks & {disks: Machine.disks, under: ["attributes"]}},
		_checkInstance & {machine: Machine},
		if declared.bootNetwork != _|_ {CheckBootNetwork & {instance: Machine.instance}},
		if own.instance.netboot.ipxe != _|_ {_checkIPXE & {ipxe: declared.netboot.ipxe}},
		if machine.instance.interfaces != _|_ {_checkLinks & {machine: Machine, networks: Networks}},
		if own.instance.userData != _|_ || own.instance.vendorData != _|_ {_checkUserData & {instance: own.instance}},
		if declared.bonds != _|_ {_checkBonds & {bonds: declared.bonds, ports: Machine.ports}},
		if hasMTUs {osconfig.CheckMTUs & {instance: Machine.instance}},
		if declared.preferredGateways != _|_ {osconfig.CheckGateways & {instance: Machine.instance}},
		if declared.bonds != _|_ if declared.interfaces != _|_ for Name, link in declared.interfaces if link.dhcpClient != _|_ {
			osconfig.CheckClient & {name: Name, instance: Machine.instance}
		},
		if own.labels != _|_ {CheckLabels & {labels: own.labels}},
		if own.annotations != _|_ {CheckAnnotations & {annotations: Machine.given.annotations}},
		if size > LargestObject {_tooLarge & {bytes: size}},
	]
	findings: [for check in _checks for finding in check.findings {finding}]
}

// _checkPool finds the mistakes that would otherwise be on each of a pool's machines.
_checkPool: {
	pool: _
	_checks: [
		if pool.instance != _|_ {_checkUserData & {instance: pool.instance}},
		if pool.instance.netboot.ipxe != _|_ {_checkIPXE & {ipxe: pool.instance.netboot.ipxe}},
		if pool.labels != _|_ {CheckLabels & {labels: pool.labels}},
		if pool.annotations != _|_ {CheckAnnotations & {annotations: pool.annotations}},
	]
	findings: [for check in _checks for finding in check.findings {finding}]
}
