package tinkerbell

import (
	"encoding/json"
	"list"
	"strings"
)

// _sortedJSON writes a struct as JSON with its keys sorted, so that their order in a
// file changes nothing. It sorts text: sorted structs take 55% more allocations.
//
// In:  of, the struct.
// Out: out, the JSON; members, each `"key":value` in it, in any order.
_sortedJSON: _structAt[0]

// _writerOf has each field that holds a struct or a map; a test compares it with the
// schema. Asking each value for its type takes a fifth more allocations.
_writerOf: {
	for key in ["bmc", "cpu", "location", "os"] {(key): _structAt}
	for key in ["addresses", "bonds", "disks", "gpus", "interfaces"] {(key): _mapAt}

	// These are in a BMC's pass-through.
	for key in ["authSecretRef", "providerOptions", "homeassistant", "intelAMT", "ipmitool", "redfish"] {(key): _structAt}
	for key in ["rpc", "experimental", "hmac", "request", "signature"] {(key): _structAt}
	for key in ["secrets", "staticHeaders"] {(key): _listsAt}
}
_nested: "^(\(strings.Join([for key, _ in _writerOf {key}], "|")))$"

// CUE has no recursion, so each depth has its own copy.
_structAt: [for depth in list.Range(0, 7, 1) {
	of: _
	members: [
		for key, value in of if key !~ _nested {"\"\(key)\":\(json.Marshal(value))"},
		for key, value in of if key =~ _nested {"\"\(key)\":\((_writerOf[key][depth+1] & {of: value}).out)"},
	]
	out: "{\(strings.Join(list.SortStrings(members), ","))}"
}]

// _mapAt writes a map of structs. In a stored Hardware its keys can be any text.
_mapAt: [for depth in list.Range(0, 7, 1) {
	Of=of: _
	_members: [for key in list.SortStrings([for key, _ in of {key}]) {
		"\(json.Marshal(key)):\((_structAt[depth+1] & {of: Of[key]}).out)"
	}]
	out: "{\(strings.Join(_members, ","))}"
}]

// _listsAt writes a map of lists, and keys each list by its indexes. That is only hashed.
_listsAt: [for depth in list.Range(0, 7, 1) {
	of: _
	_members: [for key in list.SortStrings([for key, _ in of {key}]) let items = [for i, item in of[key] {
		"\"\(i)\":\([if "\(item)" != _|_ {json.Marshal(item)}, (_structAt[depth+1] & {of: item}).out][0])"
	}] {
		"\(json.Marshal(key)):{\(strings.Join(list.SortStrings(items), ","))}"
	}]
	out: "{\(strings.Join(_members, ","))}"
}]
