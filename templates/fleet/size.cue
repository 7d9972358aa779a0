package fleet

import (
	"encoding/json"

	"wrought.dev/wrought/templates/delivery"
)

// etcd stores 1.5 MiB, and the server adds the managed fields.
LargestObject: 1400Ki

// Size counts the bytes of a Hardware as the server stores it, with <, > and & escaped.
Size: {
	attributes:  _
	instance:    _
	annotations: _
	out: len(json.HTMLEscape(json.Marshal([attributes, instance, annotations])))
}

_tooLarge: {
	bytes: int
	findings: [{
		code: "too-large", field: ["instance"]
		message: "makes a Hardware of \(div(bytes, 1Ki)) KiB, and a cluster stores \(div(LargestObject, 1Ki)); have the machine fetch its large files"
	}]
}

// _sizeIfLarge is the Size of a completed machine, or 0 if it cannot come near a limit.
// Measuring every machine takes 57% more allocations.
_sizeIfLarge: {
	machine:   _
	filled:    _
	hasRoutes: _

	let given = machine.given
	_reasons: [
		if hasRoutes || len(machine.ports) > 8 || len(given.annotations) > len(delivery.Protection) || given.instance.netboot.ipxe != _|_ {true},
		for key, _ in given.instance if key =~ "^(tinkerbell|sshKeys|vendorData)$" {true},
	]
	if len(_reasons) == 0 {out: 0}
	if len(_reasons) > 0 {
		_instance: {machine.instance, if filled[given.name] != _|_ {userData: filled[given.name].userData}}
		out: (Size & {attributes: machine.attributes, instance: _instance, annotations: given.annotations}).out
	}
}
