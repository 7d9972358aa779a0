package templates

import "wrought.dev/wrought/templates/delivery"

// Tinkerbell maps Hardware objects as a cluster holds them. Someone may have
// written one by hand, so each goes through Fleet for its defaults and checks.
Tinkerbell: {
	Objects=input: [...]

	// Two objects may have one name, so each is named for its place in the list.
	// Its links are whole already, and name networks that are not here.
	_fleet: Fleet & {input: {
		name: "", namespace: "", version: "", kubeVersion: "", render: false
		values: machines: {
			for i, object in Objects {
				"\(1M+i)": {
					if object.spec.attributes != _|_ {attributes: object.spec.attributes}
					instance: {
						if object.spec.instance.hostname == _|_ {hostname: object.metadata.name}
						if object.spec.instance != _|_ for key, value in object.spec.instance if key != "interfaces" && key != "bootNetwork" {(key): value}
					}
				}
			}
		}
	}}

	_stored: [if _fleet._machines != _|_ for i, machine in _fleet._machines {
		_storedMachine & {object: Objects[i], completed: machine}
	}]
	_mappings: [if _stored != _|_ for stored in _stored {
		_tinkerbell & {sources: [if len(stored.findings) == 0 {stored.hardware}]}
	}]

	results: [for i, _ in Objects {
		findings: _stored[i].findings
		if len(_stored[i].findings) == 0 {objects: _mappings[i].results[0].objects}
	}]
}

_storedMachine: {
	object:    _
	completed: _

	hardware: {
		metadata: {
			name:      object.metadata.name
			namespace: object.metadata.namespace
			labels: {
				if object.metadata.labels != _|_ for key, value in object.metadata.labels
				if _state[key] == _|_ if key !~ _toolLabel {(key): value}
			}
			annotations: {
				{}
				if object.metadata.annotations != _|_ for key, value in object.metadata.annotations
				if _state[key] == _|_ if key !~ _toolAnnotation || _passedOn[key] != _|_ {(key): value}
			}
		}
		spec: {
			attributes: completed.attributes
			instance: {
				for key, value in completed.instance {(key): value}
				if object.spec.instance.interfaces != _|_ {interfaces: object.spec.instance.interfaces}
				if object.spec.instance.bootNetwork != _|_ {bootNetwork: object.spec.instance.bootNetwork}
			}
		}
	}

	_unmappable: _tinkerbellFaults & {instance: completed.instance}
	_unleasable: [if object.spec.instance.bootNetwork != _|_ {_bootNetworkFaults & {instance: hardware.spec.instance}}]
	_measured: _sizeFaults & {hardware.spec, annotations: hardware.metadata.annotations, forTinkerbell: true}
	findings: [
		for faults in [completed.faults, _unmappable.faults, _measured.faults, for check in _unleasable {check.faults}] for messages in faults for Message, details in messages {
			code: details.code, path: details.path, message: Message
		},
		if object.spec.instance.interfaces != _|_ for name, link in object.spec.instance.interfaces if link.addresses != _|_
		for network, entry in link.addresses if entry.prefix > 32 && entry.address !~ ":" {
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
