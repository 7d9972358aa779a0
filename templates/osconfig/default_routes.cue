package osconfig

import "list"

// _defaultRoutes picks one default route for each family. Further ones would need a
// metric, which older releases of cloud-init drop.
//
// In:  links, a _links.
// Out: via, the routers by link and network; staticIPv6, if one is IPv6; and metrics,
// for what DHCP hands each client.
_defaultRoutes: {
	Links=links: _

	_best: [
		for family, isV6 in {ipv4: false, ipv6: true}
		let Among = [
			for one in links.addresses if (one.entry.address =~ ":") == isV6 if len(one.routers) > 0 {one},
			for one in links.clients if one.asks == family || one.asks == "both" {one},
		] if len(Among) > 0 {
			[if len(Among) > 1 {(_preferred & {links: Links, among: Among}).out[0]}, Among[0]][0]
		},
	]
	via: {for one in _best if one.entry != _|_ {(one.link): (one.network): one.routers[0]}}
	staticIPv6: len([for networks in via for router in networks if router =~ ":" {true}]) > 0

	// These lose to a static route, whose metric is at most 1024.
	metrics: {if len(links.clients) > 0 for i, one in (_preferred & {links: Links, among: Links.clients}).out {(one.link): 1100 + i}}
}

// _preferred puts addresses and DHCP clients in the order of their right to a default
// route. The metadata service knows a machine by the address that it is leased, so
// that one leads where the values name no other.
//
// In:  links, a _links; among, some of its addresses and clients.
// Out: out, the same in order.
_preferred: {
	links: _
	among: _

	let instance = links.instance
	_byRank: {for one in among {
		let place = [
			if instance.preferredGateways != _|_ for i, name in instance.preferredGateways
			if name == one.link || name == (*one.network | "") {10 + i},
			99,
		][0]
		let boots = one.link == (*instance.bootInterface | "") || links.bondOf[instance.bootInterface][one.link] != _|_
		if one.entry == _|_ {"\(place) dhcp \(!boots) \(one.link)": one}
		if one.entry != _|_ {
			"\(place) address \(!boots) \(one.network != (*instance.bootNetwork | "")) \(one.entry.vlan != _|_) \(one.network) \(one.link)": one
		}
	}}
	out: [for rank in list.SortStrings([for rank, _ in _byRank {rank}]) {_byRank[rank]}]
}
