package tinkerbell

import (
	"encoding/json"
	"list"

	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/osconfig"
)

// _networkConfig is the annotation that holds the OS's network, or "".
//
// In:  hardware, of Wrought, that has instance.interfaces; carried, its spec as _carry
// wrote it; spec, of Tinkerbell's Hardware.
_networkConfig: {
	hardware: _
	carried:  string
	spec:     _

	_config: osconfig.NetworkConfig & {spec: hardware.spec}

	// A machine may fill its Hardware without this annotation, and must still be stored.
	let bytes = len(_config.out) + len(carried)
	_tooLarge: [
		if bytes > 16Ki
		let annotated = bytes + list.Sum([0, for key, value in hardware.metadata.annotations {len(key) + len(value)}])
		let stored = len(json.HTMLEscape(json.Marshal([_config.out, carried, hardware.metadata.annotations, spec, *hardware.spec.instance.tinkerbell | {}])))
		if annotated > _largestAnnotations || stored > fleet.LargestObject {true},
	]
	if len(_tooLarge) == 0 {out: _config.out}
	if len(_tooLarge) > 0 {out: "# The Hardware has no room for its network config; wrought show network-config prints it.\n"}
}
