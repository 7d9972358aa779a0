package assign

import (
	"net/netip"
	"net/url"
	"slices"

	"go4.org/netipx"

	"wrought.dev/wrought/schemas"
)

// Used is the addresses that something has, in ascending order.
type Used []netip.Addr

// InUse returns the addresses that the values name: those of links, BMCs, routers
// and servers, and each network's own and broadcast address.
func InUse(values schemas.Values) Used {
	var u Used
	for _, network := range values.Networks {
		u.addNetwork(network)
	}
	for _, model := range values.Models {
		u.addAttributes(&model)
	}
	for _, pool := range values.Pools {
		u.addInstance(pool.Instance)
	}
	for _, machine := range values.Machines {
		u.addAttributes(machine.Attributes)
		u.addInstance(machine.Instance)
	}
	if values.Install != nil {
		u.addHosts(values.Install.Image)
	}
	return u.With()
}

// With returns the addresses in use and more.
func (u Used) With(more ...netip.Addr) Used {
	all := slices.DeleteFunc(slices.Concat(u, more), func(address netip.Addr) bool { return !address.IsValid() })
	slices.SortFunc(all, netip.Addr.Compare)
	return slices.Compact(all)
}

func (u *Used) add(addresses ...schemas.IP) {
	for _, address := range addresses {
		*u = append(*u, parseAddress(string(address)))
	}
}

func (u *Used) addHosts(urls ...schemas.URL) {
	for _, text := range urls {
		if parsed, err := url.Parse(string(text)); err == nil {
			u.add(schemas.IP(parsed.Hostname()))
		}
	}
}

func (u *Used) addNetwork(network schemas.Network) {
	// A point-to-point network has no network or broadcast address.
	if prefix := parsePrefix(string(network.CIDR)); prefix.Bits() < prefix.Addr().BitLen()-1 {
		*u = append(*u, prefix.Addr())
		if prefix.Addr().Is4() {
			*u = append(*u, netipx.PrefixLastIP(prefix))
		}
	}
	u.add(network.Gateway)
	u.add(network.Nameservers...)
	u.add(network.NTP...)
	for _, route := range network.Routes {
		u.add(route.Via)
	}
}

func (u *Used) addAttributes(attributes *schemas.AttributeValues) {
	if attributes != nil && attributes.BMC != nil {
		u.add(schemas.IP(attributes.BMC.Address))
		u.addHosts(schemas.URL(attributes.BMC.Address))
	}
}

func (u *Used) addInstance(instance *schemas.InstanceValues) {
	if instance == nil {
		return
	}
	for _, link := range instance.Interfaces {
		for _, address := range link.Addresses {
			u.add(address)
		}
	}
	if netboot := instance.Netboot; netboot != nil && netboot.IPXE != nil {
		u.addHosts(netboot.IPXE.URL)
	}
	if netboot := instance.Netboot; netboot != nil && netboot.Installer != nil {
		u.addHosts(netboot.Installer.BaseURL)
	}
	if passed := instance.Tinkerbell; passed != nil && passed.Hardware != nil && passed.Hardware.Metadata != nil && passed.Hardware.Metadata.Instance != nil {
		for _, ip := range passed.Hardware.Metadata.Instance.IPs {
			u.add(ip.Address)
		}
	}
}
