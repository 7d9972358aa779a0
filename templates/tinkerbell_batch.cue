package templates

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
						if object.spec.instance != _|_ for key, value in object.spec.instance if key != "interfaces" {(key): value}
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
				if key !~ _state && key !~ _trackingLabel {(key): value}
			}
			annotations: {
				if object.metadata.annotations != _|_ for key, value in object.metadata.annotations
				if key !~ _state && key !~ _trackingAnnotation {(key): value}
			}
		}
		spec: {
			attributes: completed.attributes
			instance: {
				for key, value in completed.instance {(key): value}
				if object.spec.instance.interfaces != _|_ {interfaces: object.spec.instance.interfaces}
			}
		}
	}

	_unmappable: _tinkerbellFaults & {instance: completed.instance}
	findings: [
		for faults in [completed.faults, _unmappable.faults] for Field, messages in faults for Message, _ in messages {
			field: Field, message: Message
		},
		if object.spec.instance.interfaces != _|_ for name, link in object.spec.instance.interfaces if link.addresses != _|_
		for network, entry in link.addresses if entry.prefix > 32 && entry.address !~ ":" {
			field: "instance.interfaces.\(name).addresses.\(network).prefix", message: "is longer than an IPv4 address"
		},
	]
}

// Delivery tools would take an object that has their marks for their own.
_trackingLabel:      "^(app\\.kubernetes\\.io/instance$|(argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|applyset\\.kubernetes\\.io)/)"
_trackingAnnotation: "^(kubectl\\.kubernetes\\.io|argocd\\.argoproj\\.io|(kustomize|helm)\\.toolkit\\.fluxcd\\.io|meta\\.helm\\.sh|wrought\\.dev)/"
