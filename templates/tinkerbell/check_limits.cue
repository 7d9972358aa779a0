package tinkerbell

import (
	"encoding/json"
	"list"
	"strings"

	"wrought.dev/wrought/templates/fleet"
)

// _checkMappable names what can be neither mapped nor carried.
_checkMappable: {
	instance: _
	findings: [
		if instance.sshKeys != _|_ if len(strings.Join(instance.sshKeys, "")) > 48Ki {
			code: "too-large", field: ["instance", "sshKeys"]
			message: "hold more than the 48 KiB that an annotation can carry to Tinkerbell"
		},
		if instance.bootInterface == _|_ if instance.id != _|_ for key, value in instance.netboot
		if key != "policy" || (value & "always") != _|_ {
			code:    "unmappable", field: ["instance", "netboot", key], absent: true
			message: "cannot reach Tinkerbell, which keeps it on an interface, and the machine has no boot interface"
		},
	]
}

// The server takes 256 KiB of annotations.
_largestAnnotations: 255Ki

// _checkSize says that a server would store Wrought's Hardware, which has this spec,
// these annotations and this fleet.Size, but not Tinkerbell's.
_checkSize: {
	spec:        _
	annotations: _
	size:        int

	_carried: len(json.Marshal([spec.attributes, {for key, value in spec.instance if key !~ _notCarried {(key): value}}]))
	_annotated: _carried + list.Sum([0, for key, value in annotations {len(key) + len(value)}])
	findings: [
		if size <= fleet.LargestObject if _annotated > _largestAnnotations {
			code: "too-large", field: ["instance"]
			message: "takes \(div(_annotated, 1Ki)) KiB of annotations on Tinkerbell's Hardware, which may have \(div(_largestAnnotations, 1Ki)); give it fewer addresses, routes, SSH keys or annotations"
		},

		// Each port repeats the netboot settings, and the annotation the addresses.
		if size <= fleet.LargestObject if _annotated <= _largestAnnotations if spec.attributes.interfaces != _|_
		let ports = len(spec.attributes.interfaces)
		let repeated = size + _carried + (ports-1)*len(json.HTMLEscape(json.Marshal(spec.instance.netboot)))
		if repeated > fleet.LargestObject {
			code: "too-large", field: ["instance", "netboot"]
			message: "is repeated on each of \(ports) ports, which makes Tinkerbell's Hardware \(div(repeated, 1Ki)) KiB, and a cluster stores \(div(fleet.LargestObject, 1Ki)); serve the script from netboot.ipxe.url"
		},
	]
}
