package templates

import (
	"list"
	"net"
	"regexp"
	"strings"
)

_canonicalMAC: "^([0-9a-f]{2}:){5}[0-9a-f]{2}$"

_macLikeID: "^(?i)(([0-9a-f]{2}[:-]){5}[0-9a-f]{2}|([0-9a-f]{4}\\.){2}[0-9a-f]{4})$"

// _toMAC spells a MAC in lower case with colons.
_toMAC: {
	typed: string
	out:   regexp.ReplaceAll("^(..)(..)(..)(..)(..)(..)$", regexp.ReplaceAll("[:.-]", strings.ToLower(typed), ""), "$1:$2:$3:$4:$5:$6")
}

// _toHost spells an IP address or a host name the canonical way.
_toHost: {
	typed: string
	out:   *net.IPString(typed) | strings.ToLower(typed)
}

// _sortedKeys gives a struct's keys an order that does not depend on the files.
_sortedKeys: {
	of: _
	out: list.SortStrings([for key, _ in of {key}])
}
