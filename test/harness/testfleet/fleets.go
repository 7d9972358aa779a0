// Package testfleet makes valid fleets of any size, for tests and benchmarks.
package testfleet

import (
	"fmt"
	"net/netip"
	"strings"

	"wrought.dev/wrought/schemas"
)

// RackSize is how many machines stand in a rack.
const RackSize = 40

// Name is the name of a fleet's machine i.
func Name(i int) schemas.ObjectName {
	return schemas.ObjectName(fmt.Sprintf("%s-n%02d", rack(i), i%RackSize))
}

func rack(i int) schemas.Name { return schemas.Name(fmt.Sprintf("r%04d", i/RackSize)) }

func mac(i, port int) schemas.TypedMAC {
	return schemas.TypedMAC(fmt.Sprintf("02:00:%02x:%02x:%02x:%02x", port, byte(i>>16), byte(i>>8), byte(i)))
}

// ipv4 counts up from 10.second.0.0.
func ipv4(second, offset int) schemas.IP {
	return schemas.IP(netip.AddrFrom4([4]byte{10, byte(second + offset>>16), byte(offset >> 8), byte(offset)}).String())
}

func model(disks int) schemas.AttributeValues {
	m := schemas.AttributeValues{
		Facts: schemas.Facts{Arch: "x86_64", Firmware: "uefi", Vendor: "Dell", Model: "PowerEdge R650", Memory: "512Gi"},
		Disks: map[schemas.Name]schemas.Disk{"os": {Device: "/dev/nvme0n1", Size: "960G"}},
	}
	for d := 1; d < disks; d++ {
		m.Disks[schemas.Name(fmt.Sprint("data", d))] = schemas.Disk{Device: schemas.DevicePath(fmt.Sprintf("/dev/nvme%dn1", d)), Size: "3840G"}
	}
	return m
}

func pool(role string) schemas.Pool {
	return schemas.Pool{
		Metadata: schemas.Metadata{Labels: map[schemas.MetadataKey]schemas.LabelValue{"type": schemas.LabelValue(role)}},
		Instance: &schemas.InstanceValues{InstanceSettings: schemas.InstanceSettings{
			OS: &schemas.OS{Distro: "ubuntu", Version: "24.04"}, InstallDisk: "os",
		}},
	}
}

func machine(i int) schemas.Machine {
	return schemas.Machine{
		Model: "r650",
		Pool:  "workers",
		Attributes: &schemas.AttributeValues{
			Facts: schemas.Facts{
				Serial:   schemas.Text(fmt.Sprintf("SN%06d", i)),
				Location: &schemas.Location{Site: "ams1", Rack: rack(i)},
			},
			Interfaces: map[schemas.Name]schemas.InterfaceValues{"eth0": {MAC: mac(i, 0)}},
			BMC: &schemas.BMCValues{
				Address: schemas.Host(ipv4(100, i+10)), BMCSettings: schemas.BMCSettings{SecretName: "bmc-credentials"},
			},
		},
		Instance: &schemas.InstanceValues{Interfaces: map[schemas.Name]schemas.LinkValues{
			"eth0": {Addresses: map[schemas.Name]schemas.IP{"prod": ipv4(16, i+10)}},
		}},
	}
}

// Plain has one model, pool and network, and machines with one port and a BMC.
func Plain(machines int) schemas.Values {
	fleet := schemas.Values{
		Models: map[schemas.Name]schemas.AttributeValues{"r650": model(2)},
		Pools:  map[schemas.Name]schemas.Pool{"workers": pool("worker")},
		Networks: map[schemas.Name]schemas.Network{"prod": {CIDR: "10.16.0.0/12", NetworkSettings: schemas.NetworkSettings{
			Gateway: "10.16.0.1", Nameservers: []schemas.IP{"10.0.0.53", "10.0.1.53"}, VLAN: 100,
		}}},
		Machines: map[schemas.ObjectName]schemas.Machine{},
	}
	for i := range machines {
		fleet.Machines[Name(i)] = machine(i)
	}
	return fleet
}

// TwoPorts is Plain with a second port, which has an address of its own.
func TwoPorts(machines int) schemas.Values {
	fleet := Plain(machines)
	fleet.Networks["storage"] = schemas.Network{CIDR: "10.32.0.0/12"}
	fleet.Pools["workers"].Instance.BootInterface = "eth0"
	for i := range machines {
		m := fleet.Machines[Name(i)]
		m.Attributes.Interfaces["eth1"] = schemas.InterfaceValues{MAC: mac(i, 1)}
		m.Instance.Interfaces["eth1"] = schemas.LinkValues{Addresses: map[schemas.Name]schemas.IP{"storage": ipv4(32, i+10)}}
	}
	return fleet
}

// Varied has 24 models, 6 pools with 4 KiB of user data, two networks to a rack,
// and machines with four ports, a bond, both IP families and labels of their own.
func Varied(machines int) schemas.Values {
	const models, pools, ports = 24, 6, 4
	fleet := schemas.Values{
		Models:   map[schemas.Name]schemas.AttributeValues{},
		Pools:    map[schemas.Name]schemas.Pool{},
		Networks: map[schemas.Name]schemas.Network{},
		Machines: map[schemas.ObjectName]schemas.Machine{},
	}
	port := func(p int) schemas.Name { return schemas.Name(fmt.Sprint("eth", p)) }
	for i := range machines {
		m := machine(i)
		m.Model, m.Pool = schemas.Name(fmt.Sprint("model", i%models)), schemas.Name(fmt.Sprint("pool", i%pools))
		m.Labels = map[schemas.MetadataKey]schemas.LabelValue{"example.com/batch": schemas.LabelValue(fmt.Sprint("b", i/500))}
		m.Attributes.Location.Unit = int32(i%RackSize + 1)

		shared := model(1 + i%models%6)
		shared.CPU = &schemas.CPU{Model: "Xeon Gold", Sockets: 2, Cores: schemas.Count(16 + 4*(i%models))}
		shared.Interfaces = map[schemas.Name]schemas.InterfaceValues{}
		for p := range ports {
			shared.Interfaces[port(p)] = schemas.InterfaceValues{InterfaceFacts: schemas.InterfaceFacts{Speed: "25G"}}
			m.Attributes.Interfaces[port(p)] = schemas.InterfaceValues{MAC: mac(i, p)}
		}
		fleet.Models[m.Model] = shared

		purpose := pool(string(m.Pool))
		purpose.Instance.BootInterface = "eth0"
		purpose.Instance.Bonds = map[schemas.Name]schemas.BondValues{
			"bond0": {Members: []schemas.Name{"eth0", "eth1"}, BondSettings: schemas.BondSettings{Mode: "802.3ad"}},
		}
		purpose.Instance.UserData = schemas.Script("#cloud-config\nruncmd:\n" + strings.Repeat("  - echo 'preparing the node' >> /var/log/first-boot\n", 78))
		fleet.Pools[m.Pool] = purpose

		r, host := i/RackSize, i%RackSize+10
		v4, v6 := rack(i)+"-v4", rack(i)+"-v6"
		fleet.Networks[v4] = schemas.Network{CIDR: schemas.CIDR(ipv4(16, r<<8) + "/24"), NetworkSettings: schemas.NetworkSettings{
			Gateway: ipv4(16, r<<8+1), Nameservers: []schemas.IP{"10.0.0.53"}, NTP: []schemas.IP{"10.0.0.123"},
		}}
		fleet.Networks[v6] = schemas.Network{CIDR: schemas.CIDR(fmt.Sprintf("2001:db8:%x::/64", r+1))}
		m.Instance.Interfaces = map[schemas.Name]schemas.LinkValues{"bond0": {Addresses: map[schemas.Name]schemas.IP{
			v4: ipv4(16, r<<8+host), v6: schemas.IP(fmt.Sprintf("2001:db8:%x::%x", r+1, host)),
		}}}
		fleet.Machines[Name(i)] = m
	}
	return fleet
}
