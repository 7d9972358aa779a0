package templates

import "strings"

// Tinkerbell maps Hardware objects as a cluster holds them. Someone may have
// written one by hand, so it may lack the defaults that Fleet fills in.
Tinkerbell: {
	input: [...]

	results: [for Object in input {
		let stored = _stored & {object: Object}
		let mapped = _tinkerbell & {source: stored.hardware}
		let faults = {stored.faults, if len(stored.faults) == 0 {mapped.faults}}

		findings: [for Field, messages in faults for Message, _ in messages {field: Field, message: Message}]
		if len(faults) == 0 {objects: mapped.objects}
	}]
}

// _stored completes a Hardware object where only one answer is possible.
_stored: {
	object: _

	Attributes=attributes: *object.spec.attributes | {}
	given: *object.spec.instance | {}
	ports: *attributes.interfaces | {}
	disks: *attributes.disks | {}

	Instance=instance: {
		given
		if given.hostname == _|_ {hostname: object.metadata.name}
		if given.netboot.policy == _|_ {netboot: policy: "onDemand"}
		if given.installDisk == _|_ if len(disks) == 1 for name, _ in disks {installDisk: name}
		for port in _boot {
			bootInterface: port
			if given.id == _|_ {id: ports[port].mac}
		}
	}

	_boot: [
		if given.bootInterface != _|_ {given.bootInterface},
		if given.bootInterface == _|_ if len(ports) == 1 for name, _ in ports {name},
	]

	hardware: {
		metadata: {
			name:      object.metadata.name
			namespace: object.metadata.namespace
			labels: {if object.metadata.labels != _|_ for key, value in object.metadata.labels if key !~ _state && key !~ _trackingLabel {(key): value}}
			annotations: {
				if object.metadata.annotations != _|_ for key, value in object.metadata.annotations
				if key !~ _state && key !~ _trackingAnnotation {(key): value}
			}
		}
		spec: {attributes: Attributes, instance: Instance}
	}

	faults: {
		if len(_boot) == 0 if len(ports) > 1 {
			"instance.bootInterface": "is missing; name one of \(strings.Join((_sortedKeys & {of: ports}).out, ", "))": {}
		}
		if instance.installDisk == _|_ if len(disks) > 1 {
			"instance.installDisk": "is missing; name the disk to erase, one of \(strings.Join((_sortedKeys & {of: disks}).out, ", "))": {}
		}
		if instance.installDisk != _|_ if disks[instance.installDisk].device == _|_ {
			"attributes.disks.\(instance.installDisk).device": "is missing, and the install disk needs one": {}
		}
		if given.interfaces != _|_ for name, link in given.interfaces if link.addresses != _|_
		for network, entry in link.addresses if entry.prefix > 32 && entry.address !~ ":" {
			"instance.interfaces.\(name).addresses.\(network).prefix": "is longer than an IPv4 address": {}
		}
		(_secretFaults & {instance: given}).faults
		if given.tinkerbell != _|_ {
			(_passedFaults & {attributes: Attributes, instance: Instance, passed: given.tinkerbell}).faults
			(_passedSecretFaults & {passed: given.tinkerbell}).faults
		}
	}
}

// Delivery tools would take an object that has their marks for their own.
_trackingLabel:      "^(app\\.kubernetes\\.io/instance$|(argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|applyset\\.kubernetes\\.io)/)"
_trackingAnnotation: "^(kubectl\\.kubernetes\\.io|argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|meta\\.helm\\.sh|wrought\\.dev)/"
