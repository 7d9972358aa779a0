package tinkerbell

import (
	"wrought.dev/wrought/templates/delivery"
	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/osconfig"
	"wrought.dev/wrought/templates/tinkerbell/rules"
)

// MapStored maps Hardware as a cluster holds it. Someone may have written it by hand,
// so it gets a machine's defaults and checks first.
//
// In:  input, a list of Wrought's Hardware that the CRD has accepted.
// Out: results, one for each, with findings, whose paths are from the spec, or else
// with objects, as of Map.
MapStored: {
	input: [...]

	_given: [for Object in input {_asMachine & {object: Object}}]
	_completed: [if _given != _|_ for machine in _given {fleet.Complete & {given: machine, networks: {}}}]
	_checked: [if _completed != _|_ for Machine in _completed {_checkStored & {machine: Machine}}]
	_mapped: [if _checked != _|_ for checked in _checked {Map & {hardware: [if len(checked.findings) == 0 {checked.hardware}]}}]

	results: [for i, _ in input {
		findings: _checked[i].findings
		if len(findings) == 0 {objects: _mapped[i].results[0].objects}
	}]
}

// _asMachine gives a Hardware the shape that fleet.Complete takes. Its links are
// complete already, and name networks that are not here, so they stay out.
_asMachine: {
	object: _

	name: object.metadata.name
	Own=own: {
		attributes: [if object.spec.attributes != _|_ {object.spec.attributes}, {}][0]
		instance: {if object.spec.instance != _|_ for key, value in object.spec.instance if _ofLinks[key] == _|_ {(key): value}}
	}
	attributes: own.attributes
	_instance: fleet.Merge & {base: fleet.DefaultInstance, own: Own.instance}
	instance: _instance.out
	annotations: {
		if object.metadata.annotations != _|_ for key, value in object.metadata.annotations
		if rules.IsState[key] == _|_ if key !~ _toolAnnotation || _passedOn[key] != _|_ {(key): value}
	}
}

_ofLinks: {interfaces: true, bootNetwork: true, preferredGateways: true}

// _checkStored gives a completed machine its links back, and has its hardware and findings.
_checkStored: {
	Machine=machine: _

	let object = machine.given.object
	let links = object.spec.instance.interfaces
	hardware: {
		metadata: {
			name:      object.metadata.name
			namespace: object.metadata.namespace
			labels: {
				if object.metadata.labels != _|_ for key, value in object.metadata.labels
				if rules.IsState[key] == _|_ if key !~ _toolLabel {(key): value}
			}
			annotations: machine.given.annotations
		}
		spec: {
			attributes: machine.attributes
			instance: {
				for key, value in machine.instance {(key): value}
				for key, _ in _ofLinks if object.spec.instance[key] != _|_ {(key): object.spec.instance[key]}
			}
		}
	}

	// The size is of the whole spec, with its links.
	_size: fleet.Size & {hardware.spec, annotations: hardware.metadata.annotations}
	_checks: [
		fleet.Check & {machine: Machine, networks: {}, size: _size.out, hasMTUs: false},
		if links != _|_ {osconfig.CheckMTUs & {instance: hardware.spec.instance}},
		if links != _|_ for Name, link in links if link.dhcpClient != _|_ {osconfig.CheckClient & {name: Name, instance: hardware.spec.instance}},
		if object.spec.instance.preferredGateways != _|_ {osconfig.CheckGateways & {instance: hardware.spec.instance}},
		CheckMachine & {machine: Machine, output: "tinkerbell", size: 0},
		_checkSize & {spec: hardware.spec, annotations: hardware.metadata.annotations, size: _size.out},
		if object.spec.instance.bootNetwork != _|_ {fleet.CheckBootNetwork & {instance: hardware.spec.instance}},
	]
	findings: [
		for check in _checks for finding in check.findings {code: finding.code, path: finding.field, message: finding.message},
		if links != _|_ for name, link in links if link.addresses != _|_
		for network, entry in link.addresses if entry.prefix > 32 if entry.address !~ ":" {
			code: "invalid-address", path: ["instance", "interfaces", name, "addresses", network, "prefix"], message: "is longer than an IPv4 address"
		},
	]
}

// What a delivery tool says of Wrought's Hardware is not true of Tinkerbell's
// objects. Only the protection and the approvals are passed on.
_toolLabel:      "^(app\\.kubernetes\\.io/instance$|(argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|applyset\\.kubernetes\\.io)/)"
_toolAnnotation: "^(kubectl\\.kubernetes\\.io|argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|meta\\.helm\\.sh|wrought\\.dev)/"
_passedOn: {
	delivery.Protection
	for who in ["machine", "pool", "commandLine"] {(delivery.Approval[who]): true}
}
