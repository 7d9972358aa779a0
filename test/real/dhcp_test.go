package real

import (
	"fmt"
	"time"

	"github.com/insomniacslk/dhcp/dhcpv4"

	. "wrought.dev/wrought/test/harness/testrig"
)

// mac is that of a machine's port. The fleets spell it out.
func mac(machine, port int) string { return fmt.Sprintf("02:00:00:00:%02d:%02d", machine, port) }

const dhcpFleet = `
values:
  networks:
    nodes:
      cidr: 198.18.0.0/24
      gateway: 198.18.0.1
      nameservers: [198.18.0.53]
      ntp: [198.18.0.123]
      domain: lab.example
      leaseSeconds: 3600
      routes: [{to: 198.18.8.0/22, via: 198.18.0.2}]
    storage: {cidr: 198.18.1.0/24}
    routed-vlan: {cidr: 198.18.2.0/24, gateway: 198.18.2.1, vlan: 20}
    nodes6: {cidr: "2001:db8::/64"}
  pools:
    armed: {instance: {bootInterface: eth0, netboot: {policy: always}}}
  machines:
    four-ports:
      pool: armed
      attributes:
        interfaces:
          eth0: {mac: "02:00:00:00:01:00"}
          eth1: {mac: "02:00:00:00:01:01"}
          eth2: {mac: "02:00:00:00:01:02"}
          eth3: {mac: "02:00:00:00:01:03"}
      instance:
        interfaces:
          eth0: {addresses: {nodes: 198.18.0.11, nodes6: "2001:db8::11"}}
          eth1: {addresses: {storage: 198.18.1.11}}
          eth2: {addresses: {nodes6: "2001:db8::1:11"}}
    bonded:
      pool: armed
      attributes:
        interfaces: {eth0: {mac: "02:00:00:00:02:00"}, eth1: {mac: "02:00:00:00:02:01"}}
      instance:
        bonds: {bond0: {members: [eth1, eth0]}}
        interfaces: {bond0: {addresses: {nodes: 198.18.0.12}}}
    silent-bond:
      attributes:
        interfaces: {eth0: {mac: "02:00:00:00:03:00"}, eth1: {mac: "02:00:00:00:03:01"}}
      instance:
        bootInterface: eth0
        bonds: {bond0: {members: [eth0, eth1]}}
        interfaces: {bond0: {dhcp: false, addresses: {nodes: 198.18.0.13}}}
    no-address:
      pool: armed
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:04:00"}}}
    tagged:
      pool: armed
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:05:00"}}}
      instance: {interfaces: {eth0: {addresses: {routed-vlan: 198.18.2.15, storage: 198.18.1.15}}}}
    disarmed:
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:06:00"}}}
      instance: {interfaces: {eth0: {addresses: {nodes: 198.18.0.16}}}}
`

// lease is what a client takes from an answer.
type lease struct {
	Address, Netmask, Routers, Nameservers, NTP, Routes, Hostname, Domain string
	Time                                                                  time.Duration
}

func leaseOf(answer *dhcpv4.DHCPv4) lease {
	if answer == nil {
		return lease{}
	}
	return lease{
		answer.YourIPAddr.String(), answer.SubnetMask().String(), fmt.Sprint(answer.Router()), fmt.Sprint(answer.DNS()), fmt.Sprint(answer.NTPServers()),
		fmt.Sprint(answer.ClasslessStaticRoute()), answer.HostName(), answer.DomainName(), answer.IPAddressLeaseTime(0),
	}
}

func (f *fleet) expectOffer(mac, address string) {
	f.t.Helper()
	Equal(f.t, "the offer", f.firmware(reservation).offered(mac), map[string]string{mac: address})
}

func (f *fleet) expectNoOffer(macs ...string) {
	f.t.Helper()
	Equal(f.t, "the offers", f.firmware(reservation).offered(macs...), map[string]string{})
}

func playDHCP(f *fleet) {
	f.apply(dhcpFleet)
	f.check("a lease has the network's settings", func(f *fleet) {
		for _, kind := range []dhcpv4.MessageType{dhcpv4.MessageTypeDiscover, dhcpv4.MessageTypeRequest} {
			Equal(f.t, "the answer to a "+kind.String(), leaseOf(f.firmware(reservation).ask(kind, mac(1, 0))[mac(1, 0)]), lease{
				Address: "198.18.0.11", Netmask: "ffffff00", Routers: "[198.18.0.1]", Nameservers: "[198.18.0.53]", NTP: "[198.18.0.123]",
				Routes:   "[route to 198.18.8.0/22 via 198.18.0.2 route to 0.0.0.0/0 via 198.18.0.1]",
				Hostname: "four-ports", Domain: "lab.example", Time: time.Hour,
			})
		}
	})
	f.check("a second port is leased its own address", func(f *fleet) { f.expectOffer(mac(1, 1), "198.18.1.11") })
	f.check("an IPv6-only port gets no offer", func(f *fleet) { f.expectNoOffer(mac(1, 2)) })
	f.check("a second port with no address gets no offer", func(f *fleet) { f.expectNoOffer(mac(1, 3)) })
	f.check("a bond's address goes to its boot member", func(f *fleet) { f.expectOffer(mac(2, 0), "198.18.0.12") })
	f.check("a bond's other member gets no offer", func(f *fleet) { f.expectNoOffer(mac(2, 1)) })
	f.check("dhcp false covers all members of a bond", func(f *fleet) { f.expectNoOffer(mac(3, 0), mac(3, 1)) })
	f.check("a boot port with no address gets no lease", func(f *fleet) { f.expectNoOffer(mac(4, 0)) })
	f.check("a boot port with no address boots in the proxy modes", func(f *fleet) { f.expectBoot(mac(4, 0), bootsInstaller, proxy, autoProxy) })
	f.check("the boot port is leased the untagged network", func(f *fleet) { f.expectOffer(mac(5, 0), "198.18.1.15") })
	f.check("an armed machine boots the installer", func(f *fleet) { f.expectBoot(mac(1, 0), bootsInstaller, dhcpModes...) })
	f.check("a disarmed machine gets a lease and no installer", func(f *fleet) {
		f.expectOffer(mac(6, 0), "198.18.0.16")
		f.expectBoot(mac(6, 0), bootsFromDisk, dhcpModes...)
	})
}

func playBootNetwork(f *fleet) {
	f.apply(`
values:
  networks:
    nodes: {cidr: 198.18.0.0/24, gateway: 198.18.0.1}
    install: {cidr: 198.18.2.0/24, vlan: 20}
  machines:
    n1:
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:01:00"}}}
      instance:
        bootNetwork: install
        netboot: {policy: always}
        interfaces: {eth0: {addresses: {nodes: 198.18.0.11, install: 198.18.2.11}}}
`)
	f.expectOffer(mac(1, 0), "198.18.2.11")
	mustContain(f.t, "the script", f.firmware(reservation).script(mac(1, 0)).Body, " vlan_id=20 ")
}
