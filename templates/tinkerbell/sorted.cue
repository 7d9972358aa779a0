package tinkerbell

import (
	"encoding/json"
	"list"
	"strings"

	"wrought.dev/wrought/templates/fleet"
)

// _sortedJSON writes a struct as JSON with its keys sorted, so that their order in a
// file changes nothing. It sorts text: sorted structs take 55% more allocations.
//
// In:  of, the struct; isMap, if users choose its keys.
// Out: out, the JSON; members, each `"key":value` in it.
_sortedJSON: _sortedAt[0] & {isMap: false}

// CUE has no recursion, so each depth has its own copy.
_sortedAt: [for depth in list.Range(0, 8, 1) {
	Of=of: _
	isMap: bool

	members: _
	if isMap {
		members: [for key in (fleet.SortedKeys & {of: Of}).out {
			"\(json.Marshal(key)):\((_sortedAt[depth+1] & {of: Of[key], isMap: false}).out)"
		}]
	}
	if !isMap {
		// Only a struct or a list cannot be interpolated.
		_members: [
			for key, value in of if "\(value)" != _|_ {"\"\(key)\":\(json.Marshal(value))"},
			for key, value in of if "\(value)" == _|_ {
				if len(value) == 0 || value[0] != _|_ {"\"\(key)\":\(json.Marshal(value))"}
				if len(value) > 0 if value[0] == _|_ {"\"\(key)\":\((_sortedAt[depth+1] & {of: value, isMap: "\(key)" =~ _maps}).out)"}
			},
		]
		members: list.SortStrings(_members)
	}
	out: "{\(strings.Join(members, ","))}"
}]

// _maps have keys that users choose. A list in one comes out keyed by its indexes; only
// a BMC's pass-through has those, and that is only hashed.
_maps: "^(addresses|bonds|disks|gpus|interfaces|secrets|staticHeaders)$"
