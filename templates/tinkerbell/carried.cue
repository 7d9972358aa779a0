package tinkerbell

import (
	"crypto/sha256"
	"encoding/hex"
	"list"
	"strings"

	"wrought.dev/wrought/templates/tinkerbell/rules"
)

// _carry puts into annotations what v1alpha1 cannot hold. Clusters have these bytes and
// the guard compares them, so any change of form stops every machine in use.
//
// In:  spec, of Wrought's Hardware.
// Out: carried, the JSON that workflow templates read; digest, of its guarded part.
_carry: {
	spec: _

	_parts: {
		attributes: _sortedJSON & {of: spec.attributes}
		instance: _sortedJSON & {of: {for key, value in spec.instance if key !~ _notCarried {(key): value}}}
	}
	carried: #"{"attributes":\#(_parts.attributes.out),"instance":\#(_parts.instance.out)}"#

	// The digest is of a JSON list of [key, value], with each part's structs last. A policy
	// sees only the Hardware, so the list ends with the BMC's pass-through.
	let connection = spec.instance.tinkerbell.machine.connection
	_guarded: [
		for name, part in _parts for kind in _structsLast
		for pair in list.SortStrings([for member in part.members if member =~ kind if member !~ _harmless[name] {
			"[\(strings.Replace(member, ":", ",", 1))]"
		}]) {pair},
		if connection != _|_ {(_sortedJSON & {of: connection}).out},
	]
	digest: hex.Encode(sha256.Sum224("[\(strings.Join(_guarded, ","))]"))
}

_structsLast: [#"^"\w+":[^{]"#, #"^"\w+":[{]"#]

// _harmless matches the members that may change on a machine in use.
_harmless: {for part, facts in rules.Harmless.facts {(part): "^\"(\(strings.Join([for key, _ in facts {key}], "|")))\""}}

// Tinkerbell's own fields hold these whole, and they may be large.
_notCarried: "^(userData|vendorData|netboot|tags|outOfService|tinkerbell)$"
