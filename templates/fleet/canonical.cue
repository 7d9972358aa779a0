package fleet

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

// lsblk shows a WWN so.
_canonicalWWN: "^(0x|eui\\.)[0-9a-f]+$"

_wwnDigits: {
	of:  string
	out: strings.ToLower(regexp.ReplaceAll("^(0x|naa\\.|eui\\.)", of, ""))
}

// ToHost reads a BMC's address.
ToHost: {
	typed: string

	let scheme = regexp.Find("^(https?://)?", typed)
	bare:  strings.Trim(strings.TrimPrefix(typed, scheme), "[]")
	_host: *net.IPString(bare) | strings.ToLower(bare)

	// out is its canonical spelling, and key is what no two machines may share.
	out: [if scheme != "" && _host =~ ":" {"\(scheme)[\(_host)]"}, scheme + _host][0]
	key: strings.TrimPrefix(_host, IPv4Mapped)
}

// IPv4Mapped starts an IPv4 address that is spelt as IPv6, in canonical form.
IPv4Mapped: "::ffff:"

// SortedKeys gives a struct's keys an order that does not depend on the files.
SortedKeys: {
	of: _
	out: list.SortStrings([for key, _ in of {key}])
}
