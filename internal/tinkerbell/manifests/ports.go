package manifests

import (
	"slices"
	"strconv"

	"wrought.dev/wrought/internal/document"
	"wrought.dev/wrought/internal/finding"
)

// port is one entry of spec.interfaces.
type port struct {
	*document.Node
	index int
	name  string
	mac   *document.Node
	// held are the addresses that the mapping lists for this port, in
	// the form of dhcp.ip.
	held []*document.Node
}

// field is the path of one of the port's fields in the Hardware.
func (p *port) field(path ...string) finding.Path {
	return finding.Path{"spec", "interfaces", strconv.Itoa(p.index)}.Child(path...)
}

// rest returns what is left to pass through.
func (p *port) rest() *document.Node {
	for _, key := range []string{"dhcp", "netboot"} {
		if p.Get(key).Filled() == nil {
			p.Take(key)
		}
	}
	return p.Rest().Filled()
}

// ports names the interfaces, of which the first boots.
func (c *converter) ports() []*port {
	entries := c.spec.Take("interfaces").All()
	macs := make([]string, len(entries))
	for i, entry := range entries {
		macs[i] = entry.Get("dhcp", "mac").Text()
	}
	names := c.carriedNames("interfaces", "mac", macs)
	if names == nil {
		names = numbered("eth", 0, len(entries))
	}

	ports := make([]*port, len(entries))
	for i, entry := range entries {
		ports[i] = &port{Node: entry, index: i, name: names[i], mac: entry.Take("dhcp", "mac")}
		c.AddPort(names[i], entry.At, ports[i].mac)
	}
	if len(ports) > 1 {
		c.Instance.Put(ports[0].WithText(names[0]), "bootInterface")
	}
	return ports
}

// netbootHomes pair a path in an interface's netboot with one in instance.netboot.
var netbootHomes = [][4]string{
	{"ipxe", "url", "ipxe", "url"},
	{"ipxe", "contents", "ipxe", "script"},
	{"ipxe", "binary", "ipxe", "binary"},
	{"osie", "baseURL", "installer", "baseURL"},
	{"osie", "kernel", "installer", "kernel"},
	{"osie", "initrd", "installer", "initrd"},
	{"osie", "kernelParams", "installer", "kernelParams"},
}

// boot converts what Tinkerbell keeps on each port and Wrought keeps once.
func (c *converter) boot(ports []*port) {
	if len(ports) == 0 {
		return
	}
	var wasSet bool
	for _, p := range ports {
		wasSet = p.Take("netboot", "allowPXE") != nil || wasSet
		p.TakeText("", "netboot", "ipxe", "contents")
	}
	if wasSet && c.Instance.Get("netboot", "policy") == nil {
		c.Note("left out allowPXE, which is state: workflows with toggleAllowNetboot arm netboot, or you can set netboot.policy")
	}

	first := ports[0]
	// The mapping gives these to every port, so one that lacks them would change.
	ofAll := func(key string) *document.Node {
		if slices.ContainsFunc(ports, func(p *port) bool { return p.Get("dhcp", key) == nil }) {
			return nil
		}
		return first.Get("dhcp", key)
	}
	arch, uefi := ofAll("arch"), ofAll("uefi")
	if arch.Text() == "x86_64" || arch.Text() == "aarch64" {
		c.Attributes.Put(arch, "arch")
		for _, p := range ports {
			p.TakeEqual(arch, "dhcp", "arch")
		}
	} else if arch != nil {
		c.Note("passed through an arch that is neither x86_64 nor aarch64; the installer's file names must match it")
	}
	if uefi != nil {
		c.Attributes.Put(uefi.WithText(map[bool]string{true: "uefi", false: "bios"}[uefi.Bool()]), "firmware")
		for _, p := range ports {
			p.TakeEqual(uefi, "dhcp", "uefi")
		}
	}

	for _, home := range netbootHomes {
		value := first.Get("netboot", home[0], home[1])
		differs := func(p *port) bool { return !p.Get("netboot", home[0], home[1]).Equal(value) }
		if value == nil || slices.ContainsFunc(ports[1:], differs) {
			continue
		}
		for _, p := range ports {
			p.Take("netboot", home[0], home[1])
		}
		c.Instance.Put(value, "netboot", home[2], home[3])
	}
}
