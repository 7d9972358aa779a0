package osconfig

import "list"

// _mtus sizes a link that has an MTU, or a network with one.
//
// In:  config, the link's.
// Out: link, its MTU; and under each tag, with "" for none, the MTUs that are stated
// by its networks, and byTag, the one that it gets.
_mtus: {
	config: _

	stated: {
		if config.addresses != _|_ for network, entry in config.addresses {
			(*"\(entry.vlan)" | ""): {if entry.mtu != _|_ {(network): entry.mtu}}
		}
	}

	// A VLAN must not inherit the jumbo frames that only another one needs.
	byTag: {
		for tag, networks in stated {
			if len(networks) == 0 {(tag): [if config.mtu != _|_ {config.mtu}, 1500][0]}
			if len(networks) > 0 {(tag): list.Max([for mtu in networks {mtu}])}
		}
	}
	if config.mtu != _|_ {link: config.mtu}
	if config.mtu == _|_ {link: list.Max([0, for mtu in byTag {mtu}])}
}
