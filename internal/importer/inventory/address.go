package inventory

import (
	"net"
	"net/netip"
	"strings"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// Address is an address among a machine's values, and the network around it.
type Address struct {
	// Node gets its network's name as its key, once networks are named.
	*document.Node
	// NetworkName is set if the source gives it.
	NetworkName string
	// Network has no cidr if a finding already says why.
	Network *document.Node
}

// IP is a port's address as sources give it. Only Address is always there.
type IP struct {
	At                        finding.Position
	Address, Netmask, Gateway *document.Node
}

// AddAddress gives a port its address, and returns the network for more settings.
func (d *Draft) AddAddress(port string, ip IP) (network *document.Node) {
	network = &document.Node{At: ip.Address.At}
	network.Put(d.cidr(ip), "cidr")
	network.Put(ip.Gateway.WithText(ip.Gateway.Text()), "gateway")

	address := ip.Address.WithText(ip.Address.Text())
	d.Instance.Put(address, "interfaces", port, "addresses", "")
	d.Addresses = append(d.Addresses, Address{Node: address, Network: network})
	return network
}

// cidr works out the network of an address. An address that is none is left for
// the fleet's checks to report.
func (d *Draft) cidr(ip IP) *document.Node {
	address, err := netip.ParseAddr(ip.Address.Text())
	if err != nil {
		return nil
	}
	source, field, bits := ip.Netmask, finding.Path{"netmask"}, 64
	if source == nil {
		source = &document.Node{At: ip.At}
	}
	switch mask, _ := netip.ParseAddr(ip.Netmask.Text()); {
	case address.Is6() && ip.Netmask != nil:
		d.Reportf(source, field, finding.Conflict, "is for IPv4 only; Tinkerbell does not answer an IPv6 address that has one")
	case address.Is6():
		d.Note("took an IPv6 network to be a /64, since Tinkerbell keeps no prefix length")
	case ip.Netmask == nil:
		d.Reportf(source, field, finding.MissingField, "is missing; Tinkerbell does not answer an IPv4 address without one")
		return nil
	default:
		var size int
		if bits, size = net.IPMask(mask.AsSlice()).Size(); size != 32 {
			d.Reportf(source, field, finding.InvalidValue, "is not a netmask such as 255.255.255.0")
			return nil
		}
	}
	return source.WithText(netip.PrefixFrom(address, bits).Masked().String())
}

// NoteIfUnleased tells the user that a port without an IPv4 address loses DHCP.
func (d *Draft) NoteIfUnleased(address *document.Node) {
	switch {
	case address == nil:
		d.Note("a port without an address will get disableDhcp, since Tinkerbell would lease it 0.0.0.0")
	case strings.Contains(address.Text(), ":"):
		d.Note("a port with an IPv6 address will get disableDhcp, since a DHCP request from it would crash Tinkerbell")
	}
}
