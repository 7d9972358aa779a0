package real

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/insomniacslk/dhcp/dhcpv4"
)

// randomFleet writes valid values with all the shapes of ports that reach Smee.
type randomFleet struct {
	*rand.Rand
	values strings.Builder
	// owners are the machines' names, by MAC and by IPv4 address.
	owners map[string]string
	macs   []string
}

func (r *randomFleet) oneOf(choices ...string) string { return choices[r.IntN(len(choices))] }

// some returns each field or not, as the inside of a YAML map.
func (r *randomFleet) some(fields ...string) string {
	return strings.Join(slices.DeleteFunc(fields, func(string) bool { return r.IntN(2) == 0 }), ", ")
}

func newRandomFleet(seed uint64, machines int) *randomFleet {
	r := &randomFleet{Rand: rand.New(rand.NewPCG(seed, 0)), owners: map[string]string{}}
	r.values.WriteString("values:\n  networks:\n")
	for n := range randomNetworks {
		v4 := func(host int) string { return fmt.Sprintf("198.18.%d.%d", n, host) }
		tag := ""
		if n%2 == 1 {
			tag = fmt.Sprintf("vlan: %d, ", n+r.IntN(2)*4000)
		}
		fmt.Fprintf(&r.values, "    v4-%d: {cidr: %s/24, %s%s}\n", n, v4(0), tag, r.some(
			"gateway: "+v4(1), "nameservers: ["+v4(2)+", "+v4(3)+"]", "ntp: ["+v4(4)+"]", "domain: lab.example",
			"leaseSeconds: "+r.oneOf("60", "4294967294"), "routes: [{to: "+r.oneOf("0.0.0.0/0", "192.0.2.0/25", "192.0.2.1/32")+", via: "+v4(5)+"}]"))
		v6 := func(host int) string { return fmt.Sprintf(`"2001:db8:%d::%d"`, n+1, host) }
		fmt.Fprintf(&r.values, "    v6-%d: {cidr: \"2001:db8:%d::/64\", %s%s}\n", n, n+1, tag, r.some(
			"gateway: "+v6(1), "nameservers: ["+v6(2)+"]", "ntp: ["+v6(3)+"]", `routes: [{to: "2001:db8:ff::/48", via: `+v6(4)+"}]"))
	}
	r.values.WriteString("  machines:\n")
	for number := 1; number <= machines; number++ {
		r.addMachine(number)
	}
	return r
}

const (
	maxPorts = 4
	// randomNetworks are an untagged and a tagged one for each of a machine's links.
	randomNetworks = 2 * maxPorts
)

func (r *randomFleet) addMachine(number int) {
	name := fmt.Sprint("m", number)
	var ports, links []string
	count := 1 + r.IntN(maxPorts)
	bonded := count > 1 && r.IntN(2) == 0
	for p := range count {
		r.macs, r.owners[mac(number, p)] = append(r.macs, mac(number, p)), name
		ports = append(ports, fmt.Sprintf("eth%d: {mac: %q}", p, mac(number, p)))
		link := fmt.Sprint("eth", p)
		if bonded && p == 0 {
			link = "bond0"
		}
		if !bonded || p != 1 {
			links = append(links, link+": "+r.link(name, number, p))
		}
	}
	bonds := ""
	if bonded {
		bonds = "bond0: {members: " + r.oneOf("[eth0, eth1]", "[eth1, eth0]") + "}"
	}
	fmt.Fprintf(&r.values, "    %s:\n      attributes: {interfaces: {%s}, %s}\n      instance: {bootInterface: eth%d, bonds: {%s}, interfaces: {%s}, netboot: {%s}}\n",
		name, strings.Join(ports, ", "), r.some("arch: "+r.oneOf("x86_64", "aarch64"), "firmware: "+r.oneOf("uefi", "bios")),
		r.IntN(count), bonds, strings.Join(links, ", "), r.some(
			"policy: "+r.oneOf("always", "always", "never", "onDemand"), "installer: {kernelParams: [quiet]}",
			"ipxe: {"+r.oneOf("script: exit", `url: "http://boot.example/a.ipxe"`, "binary: snp.efi")+"}"))
}

func (r *randomFleet) link(name string, number, port int) string {
	var addresses []string
	for _, n := range []int{2 * port, 2*port + 1} {
		v4 := fmt.Sprintf("198.18.%d.%d", n, 10+number)
		r.owners[v4] = name
		addresses = append(addresses, fmt.Sprintf("v4-%d: %s", n, v4), fmt.Sprintf(`v6-%d: "2001:db8:%d::%d"`, n, n+1, 10+number))
	}
	return fmt.Sprintf("{addresses: {%s}, %s}", r.some(addresses...), r.oneOf("", "", "mtu: 9000", "dhcp: true", "dhcp: false"))
}

func playRandomFleet(f *fleet) {
	// Each route has a fleet of its own, the same in each run.
	r := newRandomFleet(uint64(slices.Index(routes, f.route)), 30)
	f.apply(r.values.String())
	for _, mode := range dhcpModes {
		f.check(string(mode)+" mode survives", func(f *fleet) {
			firmware := f.firmware(mode)
			for _, kind := range []dhcpv4.MessageType{dhcpv4.MessageTypeDiscover, dhcpv4.MessageTypeRequest} {
				if len(firmware.ask(kind, r.macs...)) == 0 {
					f.t.Errorf("no port got an answer to a %s", kind)
				}
			}
			for _, mac := range r.macs {
				if script := firmware.script(mac); script.Status == 0 || script.Status >= http.StatusInternalServerError {
					f.t.Errorf("the script for %s: %v", mac, script)
				}
			}
		})
	}
	f.check("each lease is an address of that machine", func(f *fleet) {
		offers := f.firmware(reservation).offered(r.macs...)
		for _, mac := range slices.Sorted(maps.Keys(offers)) {
			if r.owners[offers[mac]] != r.owners[mac] {
				f.t.Fatalf("%s of %s is offered %s", mac, r.owners[mac], offers[mac])
			}
			f.awaitMetadata(offers[mac], "meta-data/hostname", r.owners[mac])
		}
	})
}
