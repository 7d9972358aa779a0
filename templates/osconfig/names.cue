package osconfig

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

// _linuxName is what the OS calls a link: its name in the values, where Linux and
// its tools take that, and else up to three letters of it and a hash.
//
// In:  of, the name; tags, those of the link's VLANs, which are called NAME.TAG.
_linuxName: {
	of:   string
	tags: _

	out: [
		if of =~ _usable if of !~ _reserved if len([if len(of) > 10 for tag in tags if len("\(of).\(tag)") > 15 {tag}]) == 0 {of},
		"\(*regexp.Find("[a-zA-Z]{1,3}", of) | "if")-\(strings.SliceRunes(hex.Encode(sha256.Sum224(of)), 0, 6))",
	][0]
}

// ifupdown takes a name with a dot for a VLAN, and systemd one of digits for an index.
_usable: "^[a-zA-Z][-a-zA-Z0-9_]{0,14}$"

// These are the kernel's, netplan's, and those that _linuxName derives.
_reserved: "^(lo|all|default|bonding_masters|renderer|[a-zA-Z]{1,3}-[0-9a-f]{6})$"
