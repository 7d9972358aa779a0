package templates

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"encoding/toml"
	"strings"

	"wrought.dev/wrought/templates/tinkerbell"
)

_rendering: {
	Attributes=attributes: _
	Instance=instance:     _

	// Workflow templates read what v1alpha1 cannot hold from this JSON. Going
	// through TOML sorts its keys, so that their order in a file changes nothing.
	carried: json.Marshal(_sorted)
	_sorted: toml.Unmarshal(toml.Marshal(_carried))
	_carried: {
		attributes: Attributes
		instance: {for key, value in Instance if _notCarried[key] == _|_ {(key): value}}
	}

	// A policy sees only the Hardware, so this covers the BMC's pass-through too.
	digest: hex.Encode(sha256.Sum224(json.Marshal([
		for part, fields in _sorted for key, value in fields if tinkerbell.Harmless.facts[part][key] == _|_ {[key, value]},
		if Instance.tinkerbell.machine.connection != _|_ {toml.Marshal(Instance.tinkerbell.machine.connection)},
	])))
}

// Tinkerbell's own fields hold these whole, and they may be large.
_notCarried: {userData: true, vendorData: true, netboot: true, tags: true, tinkerbell: true}

// _tinkerbellFaults name what can be neither mapped nor carried.
_tinkerbellFaults: {
	instance: _
	faults: {
		if instance.sshKeys != _|_ if len(strings.Join(instance.sshKeys, "")) > 48Ki {
			"instance.sshKeys": "hold more than the 48 KiB that an annotation can carry to Tinkerbell": {code: "too-large", path: ["instance", "sshKeys"]}
		}
		if instance.bootInterface == _|_ if instance.id != _|_ for key, value in instance.netboot
		if key != "policy" || (value & "always") != _|_ {
			"instance.netboot.\(key)": "cannot reach Tinkerbell, which keeps it on an interface, and the machine has no boot interface": {code: "unmappable", path: ["instance", "netboot", key], absent: true}
		}
	}
}
