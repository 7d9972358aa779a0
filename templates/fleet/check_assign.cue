package fleet

import (
	"net"
	"strings"
)

// _checkAssign holds a network's `assign` against the cidr that it lies within. A mistyped
// bound or reservation would have `wrought add` hand out an address that is taken.
_checkAssign: {
	assign: _
	within: string

	_ranges: [
		for key in ["from", "to"] if assign[key] != _|_ {field: ["assign", key], ends: [assign[key]]},
		if assign.reserved != _|_ for i, typed in assign.reserved {
			field: ["assign", "reserved", "\(i)"]
			if !strings.Contains(typed, "/") {ends: [for end in strings.Split(typed, "-") {strings.TrimSpace(end)}]}
			if strings.Contains(typed, "/") {subnet: typed, ends: [strings.Split(typed, "/")[0]]}
		},
	]
	_isInside: {for range in _ranges for ip in range.ends if net.IP(ip) != _|_ {(ip): net.InCIDR(ip, within)}}
	_spans: [
		if assign.from != _|_ && assign.to != _|_ {field: ["assign", "to"], ends: [assign.from, assign.to]},
		for range in _ranges if len(range.ends) == 2 {range},
	]
	findings: [
		for range in _ranges for ip in range.ends for finding in [
			if _isInside[ip] == _|_ {code: "invalid-address", message: "\(ip) is not an IP address; write each address in full"},
			if _isInside[ip] != _|_ if !_isInside[ip] {code: "outside-network", message: "\(ip) is outside \(within)"},
		] {finding, field: range.field},
		for range in _ranges if range.subnet != _|_ if _isInside[range.ends[0]] != _|_
		for finding in (_toCIDR & {typed: range.subnet, at: range.field}).findings {finding},
		for span in _spans let first = span.ends[0] let last = span.ends[1]
		if (*_isInside[first] | false) && (*_isInside[last] | false) if net.CompareIP(first, last) > 0 {
			code: "conflict", field: span.field, message: "\(last) comes before \(first); swap them"
		},
	]
}
