package tinkerbell

import (
	"encoding/json"
	"strings"

	"wrought.dev/wrought/templates/fleet"
	"wrought.dev/wrought/templates/osconfig"
)

// _networkConfig is the annotation that holds the OS's network, or "".
//
// In:  hardware, Wrought's; carried, its spec as _carry wrote it; mapped, the spec of
// Tinkerbell's Hardware.
_networkConfig: {
	hardware: _
	carried:  string
	mapped:   _

	_config: osconfig.NetworkConfig & {input: hardware.spec}

	// A machine may fill its Hardware without this annotation, and must still be stored.
	// LargestObject leaves room for a small one.
	let annotations = hardware.metadata.annotations
	out: [
		if len(strings.Join([_config.out, carried, for key, value in annotations {key + value}], "")) > _largestAnnotations
		if _config.out != "" {_noRoom},
		if len(_config.out) > 16Ki
		let whole = [_config.out, carried, annotations, mapped, *hardware.spec.instance.tinkerbell | {}]
		if len(json.HTMLEscape(json.Marshal(whole))) > fleet.LargestObject {_noRoom},
		_config.out,
	][0]
}

_noRoom: "# The Hardware has no room for its network config; wrought show network-config prints it.\n"
