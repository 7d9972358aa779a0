package templates

import (
	"encoding/json"
	"list"

	"wrought.dev/wrought/templates/delivery"
)

// etcd stores 1.5 MiB, and the server adds the managed fields.
_largestObject: 1400Ki

// The server takes 256 KiB of annotations.
_largestAnnotations: 255Ki

Fleet: {
	settings:     _
	_networkData: _

	_hasRoutes: len([for network in _networkData if network.shared.routes != _|_ {}]) > 0

	_machine: {
		Attributes=attributes:   _
		Instance=instance:       _
		Annotations=annotations: _
		declared:                _
		ports:                   _

		// Measuring takes time, and without one of these a machine cannot come near a limit.
		if _hasRoutes || len(ports) > 8 || len(annotations) > len(delivery.Protection) || declared.tinkerbell != _|_ || declared.netboot.ipxe != _|_ ||
			declared.sshKeys != _|_ || declared.vendorData != _|_ {
			_measured: _sizeFaults & {
				attributes: Attributes, instance: Instance, annotations: Annotations, forTinkerbell: settings.output == "tinkerbell"
			}
			faults: _measured.faults
		}
	}
}

// _sizeFaults say that a server would not store a machine's Hardware.
_sizeFaults: {
	Attributes=attributes: _
	Instance=instance:     _
	annotations:           _
	forTinkerbell:         bool

	// The server escapes <, > and & in what it stores.
	_whole: len(json.HTMLEscape(json.Marshal([attributes, instance, annotations])))
	faults: {
		if _whole > _largestObject {
			instance: "makes a Hardware of \(div(_whole, 1Ki)) KiB, and a cluster stores \(div(_largestObject, 1Ki)); have the machine fetch its large files": {code: "too-large", path: ["instance"]}
		}
		if _whole <= _largestObject if forTinkerbell {
			let carried = len(json.Marshal([Attributes, {for key, value in Instance if _notCarried[key] == _|_ {(key): value}}]))
			let annotated = carried + list.Sum([0, for key, value in annotations {len(key) + len(value)}])
			if annotated > _largestAnnotations {
				instance: "takes \(div(annotated, 1Ki)) KiB of annotations on Tinkerbell's Hardware, which may have \(div(_largestAnnotations, 1Ki)); give it fewer addresses, routes, SSH keys or annotations": {code: "too-large", path: ["instance"]}
			}

			// Each port repeats the netboot settings, and the annotation the addresses.
			if annotated <= _largestAnnotations if Attributes.interfaces != _|_
			let repeated = _whole + carried + (len(Attributes.interfaces)-1)*len(json.HTMLEscape(json.Marshal(Instance.netboot)))
			if repeated > _largestObject {
				"instance.netboot": "is repeated on each of \(len(Attributes.interfaces)) ports, which makes Tinkerbell's Hardware \(div(repeated, 1Ki)) KiB, and a cluster stores \(div(_largestObject, 1Ki)); serve the script from netboot.ipxe.url": {code: "too-large", path: ["instance", "netboot"]}
			}
		}
	}
}
