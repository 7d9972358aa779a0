package real

import (
	"net"
	"net/http"

	. "wrought.dev/wrought/test/harness/testrig"
)

const metadataFleet = `
values:
  networks:
    nodes: {cidr: 198.18.0.0/24}
    storage: {cidr: 198.18.1.0/24}
  machines:
    n1:
      attributes:
        location: {site: ams1}
        interfaces: {eth0: {mac: "02:00:00:00:01:00"}, eth1: {mac: "02:00:00:00:01:01"}}
      instance:
        hostname: first
        bootInterface: eth0
        os: {distro: ubuntu, version: "24.04"}
        tags: [blue, fast]
        userData: "#cloud-config\ntimezone: UTC\n"
        interfaces:
          eth0: {addresses: {nodes: 198.18.0.11}}
          eth1: {addresses: {storage: 198.18.1.11}}
    n2:
      attributes: {interfaces: {eth0: {mac: "02:00:00:00:02:00"}}}
      instance: {interfaces: {eth0: {dhcp: false, addresses: {nodes: 198.18.0.12}}}}
`

// awaitMetadata waits until the machine at an address is served a text.
func (f *fleet) awaitMetadata(address, path, want string) {
	f.t.Helper()
	Eventually(f.t, path+" for "+address, func() page {
		return get(f.t, net.ParseIP(address), f.lab.core.url("/2009-04-04/"+path))
	}, page{http.StatusOK, want})
}

func playMetadata(f *fleet) {
	f.apply(metadataFleet)
	f.check("the instance's data", func(f *fleet) {
		for path, want := range map[string]string{
			"user-data":                          "#cloud-config\ntimezone: UTC\n",
			"meta-data/instance-id":              mac(1, 0),
			"meta-data/hostname":                 "first",
			"meta-data/local-ipv4":               "198.18.0.11",
			"meta-data/facility":                 "ams1",
			"meta-data/tags":                     "blue\nfast",
			"meta-data/operating-system/distro":  "ubuntu",
			"meta-data/operating-system/version": "24.04",
		} {
			f.awaitMetadata("198.18.0.11", path, want)
		}
	})
	f.check("from a second port", func(f *fleet) { f.awaitMetadata("198.18.1.11", "meta-data/hostname", "first") })
	f.check("from a port without DHCP", func(f *fleet) { f.awaitMetadata("198.18.0.12", "meta-data/hostname", "n2") })
}
