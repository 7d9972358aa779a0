package osconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wrought.dev/wrought/schemas"
)

// facts are lines such as "port 52:54:00:00:00:01 vlan 7: Address=10.4.0.11/16". They
// name a device by what it is made of, and a setting as systemd-networkd does.
type facts []string

func (f *facts) add(device, format string, args ...any) {
	*f = append(*f, device+": "+fmt.Sprintf(format, args...))
}

func (f facts) sorted() facts { return slices.Compact(slices.Sorted(slices.Values(f))) }

// gateway is a way out of one family: a router, or else a DHCP client.
type gateway struct {
	link, network, device string
	address               schemas.Address
	via                   schemas.IP
}

// expected is what the manual says of a machine.
func expected(spec schemas.HardwareSpec) (want facts) {
	links, members := maps.Clone(spec.Instance.Interfaces), map[string]bool{}
	for name, bond := range spec.Instance.Bonds {
		links[name] = spec.Instance.Interfaces[name]
		for _, member := range bond.Members {
			members[string(member)] = true
		}
	}
	gateways := map[string][]gateway{}
	for name, link := range links {
		if members[name] {
			continue
		}
		device := "port " + string(spec.Attributes.Interfaces[name].MAC)
		if bond, isBond := spec.Instance.Bonds[name]; isBond {
			device = want.addBond(spec, bond)
		}
		want.addMTUs(device, link)
		for _, family := range []string{"ipv4", "ipv6"} {
			if link.DHCPClient == family || link.DHCPClient == "both" {
				want.add(device, "DHCP=%s", strings.Replace(link.DHCPClient, "both", "yes", 1))
				gateways[family] = append(gateways[family], gateway{link: name, device: device})
			}
		}
		for network, address := range link.Addresses {
			on := tagged(device, address.VLAN)
			if via := want.addAddress(on, address); via != "" {
				family := map[bool]string{false: "ipv4", true: "ipv6"}[strings.Contains(string(via), ":")]
				gateways[family] = append(gateways[family], gateway{name, network, on, address, via})
			}
		}
	}
	for family, all := range gateways {
		best := slices.MinFunc(all, func(a, b gateway) int { return slices.Compare(rank(spec.Instance, a), rank(spec.Instance, b)) })
		if best.via != "" {
			want.addRoute(best.device, best.address, schemas.Route{To: map[string]schemas.CIDR{"ipv4": "0.0.0.0/0", "ipv6": "::/0"}[family], Via: best.via})
		} else {
			want.add(best.device, "leads DHCP for %s", family)
		}
	}
	return want.sorted()
}

func tagged(device string, tag schemas.VLAN) string {
	if tag == 0 {
		return device
	}
	return fmt.Sprint(device, " vlan ", tag)
}

func rank(instance schemas.Instance, g gateway) []string {
	place := slices.IndexFunc(instance.PreferredGateways, func(name schemas.Name) bool { return string(name) == g.link || string(name) == g.network })
	boots := g.link == string(instance.BootInterface) || slices.Contains(instance.Bonds[g.link].Members, instance.BootInterface)
	return []string{fmt.Sprint(place < 0), fmt.Sprintf("%02d", place), fmt.Sprint(g.via == ""), fmt.Sprint(!boots), fmt.Sprint(g.address.VLAN != 0), g.network, g.link}
}

func (f *facts) addBond(spec schemas.HardwareSpec, bond schemas.Bond) (device string) {
	var macs []string
	for _, member := range bond.Members {
		macs = append(macs, string(spec.Attributes.Interfaces[string(member)].MAC))
	}
	device = fmt.Sprint("bond ", slices.Sorted(slices.Values(macs)))
	f.add(device, "Mode=%s", cmp.Or(bond.Mode, "active-backup"))
	f.add(device, "MIIMonitorSec=%dms", *cmp.Or(bond.MonitorMilliseconds, new(int32(100))))
	if bond.LACPRate != "" {
		f.add(device, "LACPTransmitRate=%s", bond.LACPRate)
	}
	if bond.HashPolicy != "" {
		f.add(device, "TransmitHashPolicy=%s", bond.HashPolicy)
	}
	return device
}

func (f *facts) addMTUs(device string, link schemas.Link) {
	byTag, largest, stated := map[schemas.VLAN]int32{}, link.MTU, link.MTU > 0
	for _, address := range link.Addresses {
		byTag[address.VLAN], stated = max(byTag[address.VLAN], address.MTU), stated || address.MTU > 0
	}
	if !stated {
		return
	}
	for tag, mtu := range byTag {
		mtu = cmp.Or(mtu, link.MTU, 1500)
		if largest = max(largest, mtu); tag != 0 {
			f.add(tagged(device, tag), "MTUBytes=%d", mtu)
		}
	}
	f.add(device, "MTUBytes=%d", largest)
}

// addAddress returns the router that could be the default.
func (f *facts) addAddress(device string, address schemas.Address) (via schemas.IP) {
	f.add(device, "Address=%s/%d", address.Address, address.Prefix)
	for _, server := range address.Nameservers {
		f.add(device, "DNS=%s", server)
	}
	if address.Domain != "" {
		f.add(device, "Domains=%s", address.Domain)
	}
	for _, route := range address.Routes {
		if strings.HasSuffix(string(route.To), "/0") {
			via = cmp.Or(via, route.Via)
		} else {
			f.addRoute(device, address, route)
		}
	}
	return cmp.Or(via, address.Gateway)
}

func (f *facts) addRoute(device string, from schemas.Address, route schemas.Route) {
	switch {
	case route.Via == "0.0.0.0" || route.Via == "::":
		f.add(device, "Destination=%s Gateway=%s Scope=link", route.To, route.Via)
	case from.OnLink:
		f.add(device, "Destination=%s Gateway=%s GatewayOnLink=true", route.To, route.Via)
	default:
		f.add(device, "Destination=%s Gateway=%s", route.To, route.Via)
	}
}
