package manifests

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// A port may have several addresses, and is leased one. These functions keep the
// lease, and whether there is one, as the source has it.

func isIPv4(entry *document.Node) bool {
	address, _ := netip.ParseAddr(entry.Get("address").Text())
	return address.Is4()
}

// candidate is a carried address on one of a port's links.
type candidate struct {
	*document.Node
	onBond bool
}

// rank sorts first the address that the mapping leases by default.
func (a candidate) rank() string {
	var rank strings.Builder
	for _, later := range []bool{!isIPv4(a.Node), a.Get("vlan") != nil, a.onBond, a.Get("gateway") == nil} {
		rank.WriteString(strconv.FormatBool(later))
	}
	return rank.String() + a.Key
}

// keepLease names the network of the address that a port is leased, where the
// mapping would pick another. Only the boot interface can have such a choice.
func (c *converter) keepLease(p *port, leased *document.Node, all []candidate) {
	if !isIPv4(leased) {
		return
	}
	usual := slices.MinFunc(all, func(a, b candidate) int { return strings.Compare(a.rank(), b.rank()) })
	switch {
	case p.index == 0 && (usual.Node != leased || c.carried.Get("instance", "bootNetwork").Text() == leased.Key):
		c.Instance.Put(leased.WithText(leased.Key), "bootNetwork")
	case usual.Node != leased:
		c.Reportf(p.Get("dhcp", "ip"), p.field("dhcp", "ip"), finding.Conflict,
			"%s is leased its address in the network %s, and would get that in %s, since only the boot interface has a choice; keep one of them on this port, or approve the change",
			p.name, leased.Key, usual.Key)
	}
}

// switchDHCP converts disableDhcp. The mapping sets that by itself on a port
// without an IPv4 address.
func (c *converter) switchDHCP(p *port) {
	disabled, leased := p.Take("disableDhcp"), isIPv4(p.Get("dhcp", "ip"))
	switch {
	case disabled.Bool() && leased && !c.refusesDHCP(p):
		c.Instance.Put(disabled.WithBool(false), "interfaces", p.name, "dhcp")
	case !disabled.Bool():
		c.NoteIfUnleased(p.Get("dhcp", "ip", "address"))
	}
}

// refusesDHCP says whether a restored link of the port has dhcp: false.
func (c *converter) refusesDHCP(p *port) bool {
	return slices.ContainsFunc(c.Instance.Get("interfaces").All(), func(link *document.Node) bool {
		onPort := link.Key == p.name || slices.ContainsFunc(c.Instance.Get("bonds", link.Key, "members").All(), func(member *document.Node) bool { return member.Text() == p.name })
		return onPort && link.Get("dhcp") != nil && !link.Get("dhcp").Bool()
	})
}

// refuseSharedAddress explains an address that an earlier port has too.
func (c *converter) refuseSharedAddress(p *port, earlier []*port) {
	address := c.Instance.Get("interfaces", p.name, "addresses", "")
	for _, other := range earlier {
		if address != nil && c.Instance.Get("interfaces", other.name, "addresses", "").Text() == address.Text() {
			c.Explained[address] = true
			c.Reportf(address, p.field("dhcp", "ip", "address"), finding.Duplicate,
				"the ports %[1]s (%[2]s) and %[3]s (%[4]s) have one address; keep it on one of them, or write instance.bonds.bond0.members: [%[1]s, %[3]s] and move it to instance.interfaces.bond0",
				other.name, other.mac.Text(), p.name, p.mac.Text())
			return
		}
	}
}
